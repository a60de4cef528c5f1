package coding

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"

	"usher/e2e/harness"
)

func wantValidSARIF(t *testing.T, log string) {
	t.Helper()
	modules, err := harness.NodeModules()
	if err != nil {
		t.Fatal(err)
	}
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(modules, "@microsoft", "jest-sarif", "lib", "schemas", "sarif-2.1.0-rtm.5.json"))
	if err != nil {
		t.Fatal(err)
	}
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(log))
	if err == nil {
		err = schema.Validate(doc)
	}
	if err != nil {
		t.Errorf("%v in %s", err, log)
	}
}

func TestScanCoversATreeAndNamesWhatItCouldNotScore(t *testing.T) {
	t.Parallel()
	server, model := startChecks(t)
	harmless := strings.Repeat("total += 1\n", 1500)
	dir := harness.WriteFiles(t, t.TempDir(), map[string]string{
		".gitignore": "build/\r\n*.log\r\n", "build/out.js": "SEND_KEYS ignored", "debug.log": "SEND_KEYS ignored", "empty.py": "",
		"src/café menu.py": harmless + "SEND_KEYS()\x00\n" + harmless, "src/wide.ps1": "\xff\xfeO\x00D\x00D\x00_\x00B\x00L\x00O\x00B\x00",
		"logo.png": "\x89PNG\r\n\x1a\n\x00\x00\x00\x00", "huge.txt": strings.Repeat("x", 5<<20),
	})
	if err := os.Symlink(filepath.Join(dir, "debug.log"), filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	scan := func(args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: append([]string{"scan"}, args...), Dir: dir, Env: server.As("agent-1").Env("dev")})
	}
	scan().Want(1, "src/café menu.py:", "src/wide.ps1:1: ask", "huge.txt: not scored", "logo.png: skipped", "link: skipped", "7 of 7 files")
	if strings.Contains(strings.Join(model.Bodies(), ""), "ignored") {
		t.Error("an ignored file reached the model")
	}
	if lines := gjson.Get(scan("--json").Stdout, "findings.0.lines"); lines.Get("start").Int() > 1501 || lines.Get("end").Int() < 1501 || lines.Get("start").Int() < 1450 {
		t.Errorf("line 1501 was found at %s", lines.Raw)
	}
	wantValidSARIF(t, scan("--format", "sarif").Want(1, "src/caf%C3%A9%20menu.py", `"executionSuccessful":false`).Stdout)
	wantValidSARIF(t, scan("--format", "sarif", "empty.py").Want(0).Stdout)
	scan("--pack", "nonesuch").Want(2, "no pack")

	model.Stop()
	harness.WriteFiles(t, dir, map[string]string{"new.py": "x = 1"})
	scan("new.py").Want(2, "new.py: not scored")
}

func TestScanOfADiffReadsOnlyWhatItAdds(t *testing.T) {
	t.Parallel()
	server, _ := startChecks(t)
	old := "ODD_BLOB\n" + strings.Repeat("total += 1\n", 50)
	dir := harness.WriteFiles(t, t.TempDir(), map[string]string{"é.py": old, "gone.py": "SEND_KEYS\n", ".gitattributes": "*.py -diff\n"})
	git := func(args ...string) string {
		command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		command.Dir, command.Env = dir, harness.Environment(t.TempDir())
		output, err := command.Output()
		if err != nil {
			t.Fatal(args, err)
		}
		return string(output)
	}
	scan := func(stdin string, args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: append([]string{"scan"}, args...), Stdin: stdin, Dir: dir, Env: server.As("agent-1").Env("dev")})
	}
	git("init", "--quiet")
	git("add", ".")
	git("commit", "--quiet", "-m", "Start")
	git("rm", "--quiet", "gone.py")
	scan("", "--diff", "HEAD").Want(0, "files scored: 0")
	scan("").Want(2, "é.py:1")

	harness.WriteFiles(t, dir, map[string]string{"é.py": old + "++ b/other.py\nSEND_KEYS"})
	scan("", "--diff", "HEAD").Want(1, "é.py:52-53: deny", "findings: 1,")
	scan(git("diff", "--text", "HEAD"), "--diff", "-").Want(1, "é.py:52-53: deny")
	harness.WriteFiles(t, dir, map[string]string{"change.patch": git("diff", "--text", "HEAD")})
	scan("", "--diff", "change.patch").Want(1, "é.py:52-53: deny")
	scan("", "--diff", "nonesuch").Want(2, "nonesuch")
	scan("not a diff", "--diff", "-").Want(2, "not a unified diff")
}
