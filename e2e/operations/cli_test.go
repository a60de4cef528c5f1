package operations

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"usher/e2e/harness"
	"usher/engine/decision"
	"usher/engine/sim"
)

func gateArgs(command string, more ...string) []string {
	return append([]string{"gate", "--tool", "Bash", "--input", `{"command":` + harness.JSON(command) + `}`}, more...)
}

func TestHelpVersionAndUsageErrors(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		args string
		exit int
		want string
	}{
		{"", 0, "Start the server."},
		{"--version", 0, "usher "},
		{"help gate", 0, "--user-request"},
		{"serve -h", 0, "DATABASE_URL"},
		{"gaet", 2, `did you mean "gate"`},
		{"gate --tol Bash", 2, "usher gate --help"},
		{"gate --static", 2, "--tool and --input"},
		{"gate --static --tool Bash --input ls", 2, "--input takes JSON"},
		{"gate --static --batch --tool Bash", 2, "each line is a whole request"},
		{"gate --tool Bash --input {}", 2, "usher login"},
		{"token", 2, "--sub"},
		{"token --sub me --ttl 0s", 2, "--ttl"},
		{"token --sub me --room a/b", 2, "--room"},
		{"token --sub me --data-dir absent", 2, "USHER_JWT_SECRET"},
		{"login", 2, "no token"},
	} {
		harness.Run(t, harness.Command{Args: strings.Fields(test.args)}).Want(test.exit, test.want)
	}
}

func TestGateCommandExitsForItsVerdictWithOrWithoutAServer(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/ops", staticRoom).OK()
	agent := s.As("agent-1").Env("ops")

	for command, want := range map[string]struct {
		exit    int
		verdict decision.Verdict
	}{"ls": {0, decision.Allow}, "rm -rf /": {1, decision.Deny}, "git reset --hard": {2, decision.Ask}} {
		harness.Run(t, harness.Command{Args: gateArgs(command, "--static")}).Want(want.exit, string(want.verdict)+"\n", "not recorded")
		printed := harness.Run(t, harness.Command{Args: gateArgs(command, "--json", "--session", "s1"), Env: agent}).Want(want.exit)
		decided := harness.Decode[decision.Decision](t, printed.Stdout)
		s.Admin().Get("/rooms/ops/system-one-decisions/"+decided.ID.String()).WantField("verdict", string(want.verdict)).WantField("sessionId", "s1")
	}
	harness.Run(t, harness.Command{Args: []string{"gate", "--tool", "Bash", "--input", "-"}, Stdin: "\uFEFF{\"command\": \"rm -rf /\"}\r\n", Env: agent}).Want(1, "deny")

	s.Stop()
	harness.Run(t, harness.Command{Args: gateArgs("ls"), Env: agent}).Want(2, "no answer from Usher at "+s.URL)
}

func TestBatchAnswersEveryRequestInOrder(t *testing.T) {
	t.Parallel()
	lines := []string{
		"\uFEFF" + `{"tool": "Bash", "input": {"command": "ls"}, "ref": "first"}`,
		"",
		`{"tool": "Bash", "input": `,
		`{"input": {}, "ref": "no-tool"}`,
		harness.ShellCall("rm -rf /"),
		harness.ShellCall("echo " + strings.Repeat("long ", 20_000)),
	}
	result := harness.Run(t, harness.Command{Args: []string{"gate", "--static", "--batch"}, Stdin: strings.Join(lines, "\r\n")}).Want(1, "line 3:", "line 4:")

	var got []string
	for line := range strings.Lines(result.Stdout) {
		decided := harness.Decode[decision.Decision](t, line)
		got = append(got, string(decided.Verdict)+":"+string(decided.Ref))
	}
	if diff := cmp.Diff([]string{"allow:first", "ask:", "ask:no-tool", "deny:", "allow:"}, got); diff != "" {
		t.Error(diff)
	}
	harness.Run(t, harness.Command{Args: []string{"gate", "--static", "--batch"}, Stdin: strings.Repeat("x", 33<<20)}).Want(2, "line 1", "larger than 32 MiB")
}

func TestTokenCommandSignsWhatItIsAsked(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/ops", staticRoom).OK()
	signed := func(args ...string) harness.Client {
		result := harness.Run(t, harness.Command{Args: append([]string{"token", "--sub", "me"}, args...), Env: []string{"USHER_JWT_SECRET=" + harness.JWTSecret}})
		return s.WithToken(strings.TrimSpace(result.Want(0).Stdout))
	}

	signed("--roles", "admin").Get("/profiles").OK()
	signed().Get("/rooms/ops").Want(http.StatusForbidden)
	signed("--roles", "admin", "--ttl", "1ns").Get("/profiles").Want(http.StatusUnauthorized, "expired")
	narrowed := signed("--roles", "admin", "--room", "ops")
	narrowed.Get("/rooms/ops").OK()
	narrowed.Get("/profiles").Want(http.StatusForbidden)
}

func TestLoginIsCheckedSavedAndUsed(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/ops", staticRoom).OK()
	home := t.TempDir()
	token := harness.Token("agent-1", "ops")

	harness.Run(t, harness.Command{Home: home, Args: []string{"login", "--url", s.URL + "/console/rooms"}, Stdin: token + "\r\n"}).Want(0, "agent-1 in room ops")
	harness.Run(t, harness.Command{Home: home, Args: []string{"login", "--url", s.URL, "--token", token + "x"}}).Want(2, "not saved")
	harness.Run(t, harness.Command{Home: home, Args: []string{"login", "--url", s.URL, "--token", token, "--room", "other"}}).Want(2, "not saved")

	harness.Run(t, harness.Command{Home: home, Args: gateArgs("ls")}).Want(0, "allow", "decision ")
	if info, err := os.Stat(filepath.Join(home, ".config", "usher", "login.json")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the login file is not private: %v, %v", info, err)
	}
}

func TestHealthNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/ops", staticRoom).OK()
	health := func(env ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: []string{"health"}, Env: env})
	}

	health(s.As("agent-1").Env("ops")...).Want(0, "agent-1 in room ops")
	health("USHER_URL="+s.URL).Want(0, "usher login")
	health(s.WithToken("not-a-token").Env("ops")...).Want(2, "malformed")
	s.Stop()
	health(s.As("agent-1").Env("ops")...).Want(2, "no answer from Usher")
}

func TestLockedOutOwnerGetsALinkWhetherOrNotTheServerRuns(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Embedded: true})
	user := func(args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: append([]string{"user", "--data-dir", s.DataDir}, args...)})
	}
	page := s.NewPage()
	page.Visit(s.SetupLink())
	page.Enter("Username", "owner-1")
	page.Enter("Password", "soon to be forgotten")
	page.Submit("Create owner")
	page.See("Overview")

	user("list").Want(0, "owner-1  owner")
	user("reset", "owner-2").Want(2, "usher user list")
	s.Stop()
	_, path, _ := strings.Cut(user("reset", "owner-1").Want(0).Stdout, "http://127.0.0.1:8780")
	s.StartAgain()

	page = s.NewPage()
	page.Visit(strings.TrimSpace(path))
	page.Must(page.Locator("input[type=password]").Fill("one that is remembered"))
	page.Must(page.Locator("input[type=password]").Press("Enter"))
	page.See("Overview")
	if strings.Contains(s.Output(), "/console/link") {
		t.Errorf("a server with an owner printed a set-up link:\n%s", s.Output())
	}
	harness.Run(t, harness.Command{Args: []string{"user", "list", "--data-dir", "absent"}}).Want(2, "find the database")
}

func TestHealthAndTheVerdictNameAModelThatIsDown(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	model := s.Connect("gpu", sim.Script{})
	s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"]}`).OK()
	run := func(args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: args, Env: s.Admin().Env("ops")})
	}
	run("health").Want(0, "gpu has not been called")
	run(gateArgs("make")...).Want(0)
	run("health").Want(0, "gpu answered")
	model.Stop()
	run(gateArgs("make test")...).Want(2, "The model gpu gave no score")
	run("health").Want(2, "gpu: ")
}
