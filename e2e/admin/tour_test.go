package admin

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"usher/e2e/harness"
)

// linksOnward lists a page's links into the console, less their queries. Of a list's rows it takes only the first.
const linksOnward = `() => {
	const lists = new Set();
	return [...document.querySelectorAll('a[href^="/console"]')].filter((link) => {
		const list = link.closest('tbody, .list');
		return !list || (!lists.has(list) && lists.add(list));
	}).map((link) => link.pathname).join(' ');
}`

func TestEveryPageOfTheDemoPassesTheAudit(t *testing.T) {
	t.Parallel()
	s := harness.Attach(t, harness.Background(t, harness.Command{Args: []string{"demo", "--addr", "127.0.0.1:0"}}))
	p := s.NewPage()
	p.Visit(s.SetupLink())
	p.See("Busiest rooms")

	particular := regexp.MustCompile(`(/rooms|/packs)/[^/]+|/[0-9a-f-]{36}`)
	seen := map[string]bool{}
	for queue := []string{"/console"}; len(queue) > 0; queue = queue[1:] {
		shape := particular.ReplaceAllString(queue[0], "$1/one")
		if seen[shape] {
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
		p.Audit("tour" + strings.ReplaceAll(strings.TrimPrefix(shape, "/console"), "/", "-"))
		links, err := p.Evaluate(linksOnward)
		p.Must(err)
		queue = append(queue, strings.Fields(links.(string))...)
	}
	if len(seen) < 25 {
		t.Errorf("only these pages were reached: %v", seen)
	}
}
