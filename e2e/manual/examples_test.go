package manual

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/interp"

	"usher/e2e/harness"
	"usher/engine/sim"
	"usher/store/storetest"
)

// Each page's blocks run in order, in one shell, as a global admin in the room ops, which has the profile local.
//
//   - A command must exit 0, unless a comment on it says "exits 1" or "exits 2", or the reply under it has that verdict or an error.
//   - A json or text block right under a sh block is what its last command prints. Members and lines may be left out, and … stands for any text.
//   - Any other block needs a loader in loaders_test.go, and any other program an entry in shell_test.go.
//   - What else a page takes for granted is in fixtures_test.go.
func TestEveryExampleWorks(t *testing.T) {
	t.Parallel()
	for _, p := range readManual(t) {
		if len(p.blocks) == 0 {
			continue
		}
		t.Run(filepath.Base(p.path), func(t *testing.T) {
			t.Parallel()
			r := newReader(t, fixtures[p.path])
			for _, b := range p.blocks {
				r.follow(b)
				if t.Failed() {
					t.Fatalf("%s:%d: this block failed, and the rest of the page was not run", p.path, b.line)
				}
			}
		})
	}
}

// reader follows one page, with a server and a home folder of its own.
type reader struct {
	fixture
	t      *testing.T
	server *harness.Server
	home   string
	env    []string
	shell  *interp.Runner
	// elsewhere plays every other host that a page names: a model, an identity provider and a webhook's receiver.
	elsewhere string
	webhooks  chan string
}

func newReader(t *testing.T, f fixture) *reader {
	r := &reader{fixture: f, t: t, home: t.TempDir(), webhooks: make(chan string, 100)}
	hosts := http.NewServeMux()
	hosts.Handle("/v1/", sim.New(sim.Script{Rules: f.answers}))
	hosts.HandleFunc("GET /keys", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"keys": []}`) })
	hosts.HandleFunc("POST /usher", r.receiveWebhook)
	elsewhere := httptest.NewServer(hosts)
	t.Cleanup(elsewhere.Close)
	r.elsewhere = elsewhere.URL

	r.server = harness.StartWith(t, harness.Options{Embedded: f.builtInDatabase})
	admin := r.server.Admin()
	for _, profile := range []string{"local", "hosted"} {
		admin.Put("/profiles/"+profile, `{"baseUrl": "`+r.elsewhere+`", "model": "scripted"}`).OK()
	}
	admin.Put("/rooms/ops", `{"profiles": ["local"]}`).OK()

	r.env = harness.Environment(r.home, append(admin.Env("ops"),
		"PATH="+filepath.Dir(harness.Binary(t))+":"+os.Getenv("PATH"),
		"USHER_DATA_DIR="+r.server.DataDir, "USHER_JWT_SECRET="+harness.JWTSecret)...)
	if !f.builtInDatabase {
		r.env = append(r.env, "DATABASE_URL="+r.server.DatabaseURL)
	}
	r.openShell()
	if f.prepare != nil {
		f.prepare(r)
	}
	return r
}

func (r *reader) follow(b block) {
	b.text = r.localise(b.text)
	if b.language == "sh" {
		r.run(b.text, b.reply)
		return
	}
	for _, l := range loaders {
		if l.language == b.language && regexp.MustCompile(l.pattern).MatchString(b.text) {
			l.load(r, b.text)
			return
		}
	}
	r.t.Errorf("no loader takes this %q block", b.language)
}

var address = regexp.MustCompile(`https?://[\w.:-]+|postgres(ql)?://[^\s'"]+`)

// localise turns each address of an example into that of a server which the test started.
func (r *reader) localise(text string) string {
	return address.ReplaceAllStringFunc(text, func(named string) string {
		switch {
		case strings.HasPrefix(named, "postgres"):
			return storetest.URL(r.t)
		case strings.HasSuffix(named, ":8780"):
			return r.server.URL
		}
		return r.elsewhere
	})
}

// goBuild builds in the checkout, with the developer's own caches.
func (r *reader) goBuild(args ...string) {
	build := exec.CommandContext(r.t.Context(), "go", append([]string{"build"}, args...)...)
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		r.t.Fatalf("go build: %v\n%s", err, output)
	}
}

// agrees reports whether a reply that a page shows is a shortened form of what was printed.
func agrees(shown block, printed string) bool {
	if shown.language == "json" {
		return gjson.Valid(shown.text) && shortens(gjson.Parse(shown.text), gjson.Parse(printed))
	}
	return elides(strings.Join(append([]string{""}, strings.Split(shown.text, "\n")...), "…"), printed)
}

func shortens(short, whole gjson.Result) bool {
	switch {
	case short.IsObject():
		for name, member := range short.Map() {
			if !shortens(member, whole.Get(gjson.Escape(name))) {
				return false
			}
		}
		return whole.IsObject()
	case short.IsArray():
		return whole.IsArray() && slices.EqualFunc(short.Array(), whole.Array(), shortens)
	case short.Type == gjson.String:
		return whole.Type == gjson.String && elides(short.Str, whole.Str)
	}
	return short.Raw == whole.Raw
}

func elides(short, whole string) bool {
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(short), "…", ".*") + `$`).MatchString(whole)
}

func TestAShownReplyMayOnlyLeaveThingsOut(t *testing.T) {
	t.Parallel()
	const printed = `{"verdict": "deny", "reasons": [{"code": "a.b", "p": 0.9}], "ref": null}`
	for shown, want := range map[block]bool{
		{language: "json", text: `{"reasons": [{"code": "a…"}], "ref": null}`}: true,
		{language: "json", text: `{"verdict": "den"}`}:                         false,
		{language: "json", text: `{"reasons": []}`}:                            false,
		{language: "json", text: `{"reasons": [{"p": "0.9"}]}`}:                false,
		{language: "json", text: `{"absent": null}`}:                           false,
		{language: "json", text: `{"absent": {}}`}:                             false,
		{language: "json", text: `{`}:                                          false,
		{language: "text", text: "deny\na.b\n"}:                                true,
		{language: "text", text: "a.b\ndeny\n"}:                                false,
	} {
		if got := agrees(shown, printed); got != want {
			t.Errorf("%s agrees: %t, want %t", shown.text, got, want)
		}
	}
}
