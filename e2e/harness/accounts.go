package harness

// Password is that of every console account made here.
const Password = "correct horse battery"

// SetUpOwner follows the printed link and leaves the page signed in as owner-1.
func (s *Server) SetUpOwner(p *Page) *Page {
	p.Visit(s.SetupLink())
	p.Enter("Username", "owner-1")
	p.Enter("Password", Password)
	p.Submit("Create owner")
	p.Must(p.Link("Rooms").WaitFor())
	return p
}

// Invite adds an ordinary account through the owner's page, and returns a tab in which it is signed in.
func (s *Server) Invite(owner *Page, username string) *Page {
	owner.Visit("/console/settings/users")
	owner.Submit("Add user")
	owner.Enter("Username", username)
	owner.Submit("Create link")
	p := s.NewPage()
	p.Visit(owner.Text(".hero pre"))
	p.Enter("New password", Password)
	p.Submit("Set password")
	p.Must(p.Link("Rooms").WaitFor())
	return p
}

// SignIn fills in the sign-in page and sends it.
func (p *Page) SignIn(username, password string) {
	p.Enter("Username", username)
	p.Enter("Password", password)
	p.Submit("Sign in")
}
