package console

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/store/storetest"
)

// linksOnward lists a page's links into the console. It takes only the first of a list's rows,
// and keeps a query only where it makes another page.
const linksOnward = `() => {
	const lists = new Set();
	return [...document.querySelectorAll('a[href^="/console"]')].filter((link) => {
		const list = link.closest('tbody, .list, .grid');
		return !list || (!lists.has(list) && lists.add(list));
	}).map((link) => link.pathname + (/^\?(id|from|state)=/.test(link.search) ? link.search : '')).join(' ');
}`

// tour audits one page of each shape that links lead to, less those that skip matches, and expects at least so many.
func tour(t *testing.T, s *harness.Server, p *harness.Page, name, skip string, least int) {
	t.Helper()
	particular := regexp.MustCompile(`(/rooms|/packs|/llms|/webhooks|/rules)/[^/~]+(/[^/~?]{100,})?|/[0-9a-f-]{36}|=.*`)
	skipped, seen := regexp.MustCompile(skip), map[string]bool{}
	for queue := []string{"/console"}; len(queue) > 0; queue = queue[1:] {
		shape := particular.ReplaceAllString(queue[0], "$1/one")
		if seen[shape] || skipped.MatchString(shape) {
			continue
		}
		seen[shape] = true
		reply, err := p.Request().Get(s.URL + queue[0])
		if p.Must(err); reply.Status() != http.StatusOK {
			t.Errorf("%s answers %d", queue[0], reply.Status())
		}
		if reply.Headers()["content-disposition"] != "" {
			continue
		}
		p.Visit(queue[0])
		p.Audit(name + strings.NewReplacer("/console", "", "/", "-", "?", "-").Replace(shape))
		links, err := p.Evaluate(linksOnward)
		p.Must(err)
		queue = append(queue, strings.Fields(links.(string))...)
	}
	if len(seen) < least {
		t.Errorf("only these %d pages were reached: %v", len(seen), seen)
	}
}

// unchanging matches the pages that look the same whatever the server holds, which one tour is enough for.
const unchanging = `/settings/(account|log|transfer)|/(packs|llms)/~new`

func TestEveryPageOfTheDemoPassesTheAudit(t *testing.T) {
	t.Parallel()
	s := harness.Attach(t, harness.Background(t, harness.Command{Args: []string{"demo", "--addr", "127.0.0.1:0"}}))
	p := s.NewPage()
	p.Visit(s.SetupLink())
	p.See("Busiest rooms")
	tour(t, s, p, "demo", `^$`, 38)

	p.Visit("/console")
	p.Follow("Weigh the evidence")
	p.Must(p.Locator(".hero a.primary").Click())
	p.Submit("Apply and enforce")
	p.See("At most 5% of automatic allows are wrong")
}

func TestEveryPageOfAnEmptyServerPassesTheAudit(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	p := s.SetUpOwner(s.NewPage())
	tour(t, s, p, "bare", unchanging+`|/packs`, 9)
	s.Admin().Put("/rooms/new", `{}`).OK()
	tour(t, s, p, "empty", unchanging+`|/connections|/approvals|/users|/search|/packs/`, 19)
}

func TestEveryPageHoldsLongNamesInAnyScript(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	fillAwkwardly(t, s)
	tour(t, s, s.SetUpOwner(s.NewPage()), "awkward", unchanging, 35)
}

func TestEveryKindOfFailureHasAPageThatSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/ops", `{}`).OK()
	owner := s.SetUpOwner(s.NewPage())
	want := func(p *harness.Page, address string, status int, text string) {
		t.Helper()
		if got := p.Visit(address); got != status {
			t.Errorf("%s answers %d, want %d", address, got, status)
		}
		p.See(text)
		p.Audit("error-" + strings.ReplaceAll(text, " ", "-"))
	}
	want(owner, "/login", http.StatusNotFound, "no page at this address")
	want(owner, "/console/rooms/"+strings.Repeat("gone", 30), http.StatusNotFound, "There is no room")
	want(owner, "/console/rooms/ops/decisions?since=soon", http.StatusBadRequest, "That did not work")
	want(owner, "/console/rooms/ops/decisions?verdict=denny", http.StatusBadRequest, "denny")
	owner.Follow("Open it without filters")
	owner.See("No decisions yet")
	want(s.Invite(owner, "guest-1"), "/console/settings/users", http.StatusForbidden, "Ask an admin")
	want(s.NewPage(), "/console/link?token=spent", http.StatusNotFound, "link")

	if _, err := storetest.Connect(t, s.DatabaseURL).Exec(`ALTER TABLE room_revisions RENAME TO mislaid`); err != nil {
		t.Fatal(err)
	}
	want(owner, "/console/rooms/ops/history", http.StatusInternalServerError, "Something went wrong")
}
