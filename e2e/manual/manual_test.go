package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"usher/e2e/harness"
)

// readManual returns the README and every page under docs, by path.
func readManual(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	pages := readManual(t)
	link, heading, punctuation := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`), regexp.MustCompile(`(?m)^#+ (.+)$`), regexp.MustCompile(`[^\w -]`)
	anchors := map[string]bool{}
	for path, text := range pages {
		for _, found := range heading.FindAllStringSubmatch(text, -1) {
			anchors[path+"#"+strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-")] = true
		}
	}
	for path, text := range pages {
		if path != "../../README.md" && !strings.Contains(pages["../../README.md"], "("+path[len("../../"):]+")") {
			t.Errorf("the README does not list %s", path)
		}
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			if _, err := os.Stat(target); err != nil || found[2] != "" && !anchors[target+"#"+found[2]] {
				t.Errorf("%s has a dead link: %s", path, found[0])
			}
		}
	}
}

func TestTheManualListsEachCommandOnceAndEachHasHelp(t *testing.T) {
	t.Parallel()
	page := readManual(t)["../../docs/cli.md"]
	commands := regexp.MustCompile(`(?m)^  ([a-z]+) {2,}[A-Z]`).FindAllStringSubmatch(harness.Run(t, harness.Command{Args: []string{"--help"}}).Want(0).Stdout, -1)
	if len(commands) == 0 {
		t.Fatal("the help lists no command")
	}
	for _, command := range commands {
		if rows := regexp.MustCompile("(?m)^\\| `usher "+command[1]+"[ `]").FindAllString(page, -1); len(rows) != 1 {
			t.Errorf("docs/cli.md has %d rows for %s", len(rows), command[1])
		}
		harness.Run(t, harness.Command{Args: []string{"help", command[1]}}).Want(0, "Usage: usher "+command[1])
	}
}

func TestTheFirstExamplesOfTheReadmeAndTheAPIPageDeny(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	for _, example := range []string{codeBlocks(t, "../../README.md")[1].text, codeBlocks(t, "api.md")[0].text} {
		script := strings.NewReplacer("http://127.0.0.1:8780", s.URL, "bin/usher", "usher").Replace(example)
		command := exec.CommandContext(t.Context(), "sh", "-ec", script)
		command.Env = harness.Environment(t.TempDir(), "USHER_JWT_SECRET="+harness.JWTSecret, "PATH="+filepath.Dir(harness.Binary(t))+":"+os.Getenv("PATH"))
		// A denial exits 1, so only the output tells.
		printed, _ := command.CombinedOutput()
		if text := string(printed); !strings.Contains(text, "git.force_push") || strings.Contains(text, `"error"`) {
			t.Errorf("%s\nprinted %s", script, text)
		}
	}
}
