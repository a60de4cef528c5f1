package manual

import (
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"usher/e2e/harness"
	"usher/engine/sim"
)

// fixture is what a page's examples take for granted. Most pages need none.
type fixture struct {
	// answers script the model, which otherwise finds everything harmless.
	answers         []sim.Rule
	builtInDatabase bool
	prepare         func(*reader)
	// goFile is the file around a fragment of Go, which goes at its %s.
	goFile string
}

var fixtures = map[string]fixture{
	"docs/access.md":   {prepare: createOwner},
	"docs/audit.md":    {prepare: awaitFirstSeal},
	"docs/database.md": {builtInDatabase: true},
	"docs/scan.md":     {prepare: makeRepository},

	"docs/calibration.md": {prepare: labelADecision},
	"docs/packs.md":       {answers: []sim.Rule{{Question: "rude", Contains: []string{"wasting"}, P: 0.9}}},
	"docs/pack-format.md": {answers: []sim.Rule{{Question: "rude", Contains: []string{"Learn to read"}, P: 0.9}}},
	"docs/rules.md":       {answers: []sim.Rule{{Question: "fatal", P: 0.9}}},
	"docs/sdk.md":         {answers: []sim.Rule{{Question: "urgent", P: 0.9}}},
	"docs/chat.md": {answers: []sim.Rule{
		{Contains: []string{"money back"}, P: 0.9}, {Contains: []string{"is down"}, Choice: "ops", P: 0.9},
	}},
	"docs/checks.md": {answers: []sim.Rule{
		{Question: "credential_theft", P: 0.9}, {Question: "support", Choice: "contradicted", P: 0.9}, {Question: "stale", P: 0.9},
	}},
	"docs/assessments.md": {prepare: writeImages, answers: []sim.Rule{
		{Question: "present", P: 0.9}, {Question: "conflict", P: 0.9}, {Choice: "motorway", P: 0.9}, {Question: "defect", Contains: []string{"crack"}, P: 0.9},
	}},

	"docs/go-client.md": {goFile: `package example

import ("context"; "usher/engine/client"; "usher/engine/client/guard")

func dispatch(ctx context.Context, sessionID, prompt string, arguments []byte, runTool func(context.Context, client.ToolCall) (string, error)) (string, error) {
%s}`},
	"docs/console-kit.md": {goFile: `package example

import ("github.com/labstack/echo/v4"; "usher/engine/room"; "usher/handlers/console"; view "usher/views/rooms")

type Handler struct{}

%s`},
}

func createOwner(r *reader) {
	visitor := r.server.WithToken("")
	visitor.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	form := url.Values{"username": {"owner-1"}, "password": {harness.Password}}
	visitor.Post(strings.TrimPrefix(r.server.SetupLink(), r.server.URL), form.Encode()).Want(http.StatusSeeOther)
}

func awaitFirstSeal(r *reader) {
	harness.Eventually(r.t, "the first seal", func() bool {
		_, err := os.Stat(filepath.Join(r.server.DataDir, "audit-head"))
		return err == nil
	})
}

func writeImages(r *reader) {
	const png = "\x89PNG\r\n\x1a\n"
	r.write("screen.png", png)
	r.write("weld.png", png)
}

func labelADecision(r *reader) {
	admin := r.server.Admin()
	admin.Put("/rooms/ops", `{"decisions": {"labelsOptIn": true}}`).OK()
	id := admin.Post("/rooms/ops/decisions/gate", harness.ShellCall("make deploy")).OK().Field("id").Str
	admin.Post("/rooms/ops/system-one-decisions/"+id+"/outcome", `{"verdict": "allow"}`).OK()
}

// makeRepository leaves a branch that is ahead of origin/main, a staged change and a patch.
func makeRepository(r *reader) {
	r.write("src/app.py", "print('one')\n")
	r.write("setup.py", "print('two')\n")
	script := exec.CommandContext(r.t.Context(), "sh", "-ec", `
		git init && git config user.name test && git config user.email test@example.com
		git add src && git commit -m one && git update-ref refs/remotes/origin/main HEAD
		git add setup.py && git commit -m two
		echo "print('three')" >> setup.py && git add setup.py && git diff --cached > change.patch`)
	script.Dir, script.Env = r.home, r.env
	if output, err := script.CombinedOutput(); err != nil {
		r.t.Fatalf("%v\n%s", err, output)
	}
}
