package harness

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// witness notes the failures that a test would report.
type witness struct {
	testing.TB
	failures strings.Builder
}

func (w *witness) Errorf(format string, args ...any) {
	fmt.Fprintf(&w.failures, format, args...)
}

func TestBrowserReportsFaultyPages(t *testing.T) {
	for name, test := range map[string]struct{ body, want string }{
		"sound page":        {`<label>Name <input></label>`, ""},
		"inline script":     {`<script>document.title = "x"</script>`, "Content Security Policy"},
		"script error":      {`<script src="/broken.js"></script>`, "missingFunction"},
		"unlabelled field":  {`<input>`, "label at input"},
		"too wide a layout": {strings.Repeat("w", 200), "scrolls sideways"},
	} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", "default-src 'self'")
			if r.URL.Path == "/broken.js" {
				_, _ = fmt.Fprint(w, "missingFunction()")
				return
			}
			_, _ = fmt.Fprintf(w, `<!doctype html><html lang="en"><title>Page</title><main><h1>Page</h1>%s</main>`, test.body)
		}))
		t.Cleanup(site.Close)
		t.Run(name, func(t *testing.T) {
			w := &witness{TB: t}
			t.Cleanup(func() {
				if got := w.failures.String(); !strings.Contains(got, test.want) || (test.want == "" && got != "") {
					t.Errorf("reported %q, want %q", got, test.want)
				}
			})
			page := (&Server{URL: site.URL, t: w}).NewPage()
			page.Visit("/")
			page.See("Page")
			page.SeeNo("absent")
			page.Audit("harness")
		})
	}
}
