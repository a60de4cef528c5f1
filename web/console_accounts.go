package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/console"
	"usher/handlers/console/accounts"
)

func (s *Services) accountPages() []page {
	h := accounts.Handler{Accounts: s.Accounts}
	return []page{
		{http.MethodGet, "/console/sign-in", public, h.SignInPage},
		{http.MethodPost, "/console/sign-in", public, h.SignIn},
		{http.MethodPost, "/console/sign-out", public, h.SignOut},
		{http.MethodGet, "/console/link", public, h.LinkPage},
		{http.MethodPost, "/console/link", public, h.UseLink},

		{http.MethodGet, "/console/settings/account", console.SignedIn, h.AccountPage},
		{http.MethodPost, "/console/settings/account", console.SignedIn, h.ChangePassword},
		{http.MethodPost, "/console/settings/account/theme", console.SignedIn, h.SetTheme},

		{http.MethodGet, "/console/settings/users", access.Administer, h.UsersPage},
		{http.MethodPost, "/console/settings/users", access.Administer, h.AddUser},
		{http.MethodPost, "/console/settings/users/link", access.Administer, h.IssueLink},
		{http.MethodPost, "/console/settings/users/role", access.Administer, h.SetRole},
		{http.MethodPost, "/console/settings/users/remove", access.Administer, h.RemoveUser},
	}
}
