package toolpolicy_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"usher/engine/decision"
	"usher/engine/gate/toolpolicy"
	"usher/engine/systemone"
)

func rule(verdict decision.Verdict, path, pattern string) toolpolicy.Rule {
	return toolpolicy.Rule{Tool: "*", Verdict: verdict, Arguments: map[string]string{path: pattern}}
}

func decide(input string, rules ...toolpolicy.Rule) decision.Verdict {
	policy := toolpolicy.Policy{Rules: rules}
	return policy.Decide(toolpolicy.Call{Tool: "tool", Input: []byte(input), Cwd: "/repo"}).Verdict
}

func argument(name, text string) string {
	return `{"` + name + `":` + string(systemone.Text(text)) + `}`
}

type patternCase struct {
	name, pattern string
	hits, misses  []string
}

func checkPatterns(t *testing.T, verdict decision.Verdict, cases []patternCase) {
	t.Helper()
	for _, c := range cases {
		for want, texts := range map[decision.Verdict][]string{verdict: c.hits, "": c.misses} {
			for _, text := range texts {
				if got := decide(argument(c.name, text), rule(verdict, c.name, c.pattern)); got != want {
					t.Errorf("%s %q on %q gave %q, want %q", verdict, c.pattern, text, got, want)
				}
			}
		}
	}
}

func TestAllowCoversOnlyWhatItsAuthorMeant(t *testing.T) {
	checkPatterns(t, decision.Allow, []patternCase{
		{"command", "git status*", []string{"git status", "git status --short"}, []string{
			"git status; rm x", "git status && rm x", "git status | sh", "git status\nrm x", "git status $(rm x)", "git status `rm x`",
			"git status > notes", "git status <(rm x)", "git status & rm x", "GIT STATUS", "sudo git status",
		}},
		{"command", "go test *", []string{"go test ./...", `go test -run 'TestA' ./x`}, []string{"go test ../other"}},
		{"command", "cat /repo/* | wc -l", []string{"cat /repo/a | wc -l"}, []string{"cat /repo/a | sh | wc -l", `cat /repo/.\./x | wc -l`, `cat /repo/.""./x | wc -l`}},
		{"path", "/repo/*", []string{"/repo/a/b..c"}, []string{"/repo/../etc/passwd", `/repo/a\..\..\x`, "/repo/%2E%2e/x", "/repository"}},
		{"url", "https://example.com*", []string{"https://example.com", "https://example.com/a?b=1&c=2"}, []string{"https://example.com.evil.test/", "https://example.com@evil.test/"}},
		{"url", "https://*.example.com/*", []string{"https://docs.example.com/a"}, []string{"https://evil.test/.example.com/", "https://evil.test?.example.com/", `https://evil.test\.example.com/`}},
		{"to", "*@example.com", []string{"ops@example.com"}, []string{"a@evil.test, b@example.com"}},
		{"query", "SELECT *", []string{"SELECT 1"}, []string{"SELECT 1; DROP TABLE t"}},
	})
}

func TestDenySeesThroughOtherSpellings(t *testing.T) {
	checkPatterns(t, decision.Deny, []patternCase{
		{"command", "git push*", []string{
			"git push", "ls && git   push origin", `g"it" 'push'`, "/usr/bin/git push", "sudo -u ci git push", "X=1 git push", "git -C app push",
			"flock /tmp/lock git push", "uv run git push", "G=git; $G push", "echo git push | sh", "ssh ci git push", "docker exec app git push",
			`bash -c 'cd x; git push'`, "echo $(git push)", `\git push`, "git 'push",
		}, []string{"git pull", `git commit -m "then; git push"`, "echo git push", "git log --grep push"}},
		{"path", "/repo/secrets/*", []string{"secrets/a", "/repo/x/../secrets/a", "/repo//SECRETS/a"}, []string{"/repo/docs/secrets.md"}},
		{"path", "secrets/*", []string{"/repo/secrets/a", "./secrets/a"}, []string{"/other/a"}},
		{"url", "https://example.com/admin*", []string{"https://me@EXAMPLE.com:443/x/../%61dmin"}, []string{"https://example.com/docs"}},
	})
}

func TestListsAndNestedArguments(t *testing.T) {
	for _, c := range []struct {
		input string
		rule  toolpolicy.Rule
		want  decision.Verdict
	}{
		{`{"to":["a@example.com","b@example.com"]}`, rule("allow", "to", "*@example.com"), "allow"},
		{`{"to":["a@example.com","b@evil.test"]}`, rule("allow", "to", "*@example.com"), ""},
		{`{"to":[]}`, rule("allow", "to", "*@example.com"), ""},
		{`{}`, rule("allow", "to", "*"), ""},
		{`{"command":["git","status"]}`, rule("allow", "command", "git status*"), "allow"},
		{`{"command":"git status","Command":"rm x"}`, rule("allow", "command", "git status*"), ""},
		{`{"command":["bash","-lc","git push"]}`, rule("deny", "command", "git push*"), "deny"},
		{`{"edits":[{"path":"a"},{"path":"prod/b"}]}`, rule("deny", "edits.path", "prod/*"), "deny"},
		{`{"edits":[{"path":"a"},{"path":"prod/b"}]}`, rule("deny", "edits.0.path", "prod/*"), ""},
		{`{"a":{"b":["x","Payroll"]}}`, rule("ask", "*", "payroll"), "ask"},
		{`{"force":true}`, rule("deny", "force", "true"), "deny"},
	} {
		if got := decide(c.input, c.rule); got != c.want {
			t.Errorf("%v on %s gave %q, want %q", c.rule, c.input, got, c.want)
		}
	}
}

func TestFirstRuleWinsUnlessAnotherPartIsDenied(t *testing.T) {
	rules := []toolpolicy.Rule{rule("allow", "command", "rm tmp/*"), rule("ask", "command", "git push*"), rule("deny", "command", "rm *"), {Tool: "*", Verdict: "allow"}}
	for command, want := range map[string]decision.Verdict{
		"rm tmp/a": "allow", "rm a": "deny", "git push": "ask", "git push; rm a": "deny", "ls; git push": "ask", "ls": "allow",
	} {
		if got := decide(argument("command", command), rules...); got != want {
			t.Errorf("%q gave %q, want %q", command, got, want)
		}
	}
}

func TestJoiningNeverWidensAnAllowOrEscapesADeny(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		options := rapid.StringMatching(`( [a-z./-]{1,8}){0,3}`).Draw(t, "options")
		joined := rapid.SampledFrom([]string{"; X", " && X", " || X", " | X", "\nX", " & X", " $(X)", " `X`", " <(X)", "; (X)", "; sudo X", "; sh -c 'X'"}).Draw(t, "joined")
		input := argument("command", "git status"+options+strings.Replace(joined, "X", "rm x", 1))
		if got := decide(input, rule("allow", "command", "git status*"), rule("deny", "command", "rm *")); got != decision.Deny {
			t.Fatalf("%s gave %q", input, got)
		}
	})
}

func TestExternalOverridesAndWildcardNamesAreNotClassified(t *testing.T) {
	policy := toolpolicy.Policy{Internal: []string{"crm_*"}, External: []string{"crm_send"}}
	if !policy.Declares(toolpolicy.Internal, "CRM_read") || policy.Declares(toolpolicy.Internal, "crm_send") {
		t.Error("only crm_send should be external")
	}
	if policy.Classify("*", toolpolicy.Internal) == nil || policy.Declares(toolpolicy.Internal, "mail") {
		t.Error("a tool named * declared every tool")
	}
}
