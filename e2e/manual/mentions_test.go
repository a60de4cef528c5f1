package manual

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/handlers/api"
)

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	t.Parallel()
	pages, readme := readManual(t), readFile(t, "README.md")
	link, punctuation := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`), regexp.MustCompile(`[^\w -]`)
	anchors := map[string]bool{}
	for _, p := range pages {
		for _, heading := range captures(`(?m)^#+ (.+)$`, p.prose) {
			anchors[p.path+"#"+strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")] = true
		}
	}
	for _, p := range pages {
		if p.path != "README.md" && !strings.Contains(readme, "("+p.path+")") {
			t.Errorf("the README does not list %s", p.path)
		}
		for _, found := range link.FindAllStringSubmatch(p.prose, -1) {
			target := p.path
			if found[1] != "" {
				target = path.Join(path.Dir(p.path), found[1])
			}
			if _, err := os.Stat(path.Join(root, target)); err != nil || found[2] != "" && !anchors[target+"#"+found[2]] {
				t.Errorf("%s has a dead link: %s", p.path, found[0])
			}
		}
	}
}

// help returns what usher prints for these arguments and --help. Nothing runs, but they must parse.
func help(t *testing.T, args ...string) string {
	t.Helper()
	return harness.Run(t, harness.Command{Args: append(args, "--help")}).Want(0, "Usage: usher").Stdout
}

// commandsIn returns the commands that a help lists, such as "export" or "export labels".
func commandsIn(help string) []string {
	return captures(`(?m)^  ([a-z]+(?: [a-z]+)?) {2,}[A-Z]`, help)
}

func flagsIn(help string) []string {
	return captures(`(?m)^ {2,6}(?:-\w, )?(--[a-z-]+)`, help)
}

func checkUsher(t *testing.T, args []string) {
	t.Helper()
	if slices.Equal(args, []string{"help", "COMMAND"}) {
		args = args[:1]
	}
	if result := harness.Run(t, harness.Command{Args: append(args, "--help")}); result.Exit != 0 {
		t.Errorf("usher %s: %s", strings.Join(args, " "), result.Stderr)
	}
}

func checkMake(t *testing.T, args []string) error {
	targets := captures(`(?m)^([a-z]+):`, readFile(t, "Makefile"))
	for _, word := range args {
		if strings.Contains(word, "=") {
			break // Variables follow the targets.
		}
		if !slices.Contains(targets, word) {
			return fmt.Errorf("the Makefile has no target %s", word)
		}
	}
	return nil
}

func TestTheCommandLinePageListsEachCommandOnce(t *testing.T) {
	t.Parallel()
	var listed []string
	for _, row := range rowsOf(readPage(t, "docs/cli.md")) {
		listed = append(listed, captures("^`usher ([a-z]+)", row.cell("Command"))...)
	}
	wantEachOnce(t, "command", commandsIn(help(t)), listed)
}

// firstCommand returns the words before any shell operator.
func firstCommand(line string) []string {
	words := captures(`('[^']*'|"[^"]*"|\S+)`, line)
	if end := slices.IndexFunc(words, func(word string) bool { return strings.ContainsAny(word[:1], `|&<>\`) }); end >= 0 {
		return words[:end]
	}
	return words
}

// Their loose flags are those of other programs.
var pagesAboutOtherPrograms = []string{"docs/static-rules.md"}

func TestEveryCommandAndFlagInProseExists(t *testing.T) {
	t.Parallel()
	var flags []string
	for commands := commandsIn(help(t)); len(commands) > 0; commands = commands[1:] {
		text := help(t, strings.Fields(commands[0])...)
		flags, commands = append(flags, flagsIn(text)...), append(commands, commandsIn(text)...)
	}
	for _, p := range readManual(t) {
		t.Run(path.Base(p.path), func(t *testing.T) {
			for _, span := range slices.Compact(slices.Sorted(slices.Values(codeSpans(p.prose)))) {
				switch words := firstCommand(span); {
				case len(words) > 1 && path.Base(words[0]) == "usher":
					checkUsher(t, words[1:])
				case len(words) > 1 && words[0] == "make":
					if err := checkMake(t, words[1:]); err != nil {
						t.Error(err)
					}
				case strings.HasPrefix(span, "--") && !slices.Contains(pagesAboutOtherPrograms, p.path):
					for _, flag := range captures(`(?:^| )(--[a-z-]+)`, span) {
						if !slices.Contains(flags, flag) {
							t.Errorf("no command has the flag %s", flag)
						}
					}
				}
			}
		})
	}
}

func openAPI(t *testing.T) gjson.Result {
	t.Helper()
	document, err := api.OpenAPIDocument()
	must(t, err)
	return gjson.ParseBytes(document)
}

func TestEveryRouteInProseExists(t *testing.T) {
	t.Parallel()
	paths, parameter := openAPI(t).Get("paths").Map(), regexp.MustCompile(`\\\{\w+\\\}`)
	exists := func(method, route string) bool {
		for template, operations := range paths {
			// A table may leave out the room's prefix.
			pattern := parameter.ReplaceAllString(regexp.QuoteMeta(template), `[^/]+`)
			if operations.Get(strings.ToLower(method)).Exists() && slices.ContainsFunc([]string{route, "/rooms/:id" + route}, regexp.MustCompile("^"+pattern+"$").MatchString) {
				return true
			}
		}
		return false
	}
	for _, p := range readManual(t) {
		for _, mention := range captures("`((?:GET|PUT|POST|DELETE) /[^`? ]*)", p.prose) {
			if method, route, _ := strings.Cut(mention, " "); !strings.HasPrefix(route, "/console") && !exists(method, route) {
				t.Errorf("%s: the API has no route %s", p.path, mention)
			}
		}
	}
}
