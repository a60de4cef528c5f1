package shell

import (
	"slices"
	"strings"
	"testing"
	"time"

	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"

	"usher/engine/shell/script"
	"usher/engine/shell/table"
)

func severity(command string) Severity {
	if findings := analyse(bash(command)).Findings; len(findings) > 0 {
		return findings[0].Severity
	}
	return Pass
}

// In a wrapping, SOURCE stands for the command as it is, and WORD for it quoted as one word.
var wrappings = []string{
	"true && {\nSOURCE\n}", "(\nSOURCE\n)", "if true; then\nSOURCE\nfi", "for once in 1; do\nSOURCE\ndone", "ls\nSOURCE\nls",
	"echo \"$(\nSOURCE\n)\"", "wrapped() {\nSOURCE\n}; wrapped", "{\nSOURCE\n} 2>&1 | cat", "time {\nSOURCE\n} &",
	"sh -c WORD", "eval WORD", "sudo -u root bash -lc WORD", "env A=1 nohup timeout 5 zsh -c WORD", "su -c WORD",
	"printf %s WORD | sh", "bash <<< WORD", "next=WORD; eval \"$next\"", "bash <(printf %s WORD)", "watch WORD",
	"printf %s WORD > step.sh; sh step.sh", "ssh box WORD", "docker exec web sh -c WORD", "kubectl exec web -- sh -c WORD",
	"xargs sh -c WORD", "sh -c WORD --help",
}

// requote spells each plain word of command in another way that the shell reads the same.
func requote(t *rapid.T, command string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return command
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			for _, word := range call.Args {
				if text := word.Lit(); text != "" && !strings.ContainsAny(text, `\{}$`) {
					cut := rapid.IntRange(0, len(text)-1).Draw(t, "cut")
					head, tail := text[:cut], text[cut:]
					spellings := []string{text, head + "'" + tail + "'", `"` + head + `"` + tail, head + `\` + tail, head + "$'" + tail + "'"}
					word.Parts = []syntax.WordPart{&syntax.Lit{Value: rapid.SampledFrom(spellings).Draw(t, "spelling")}}
				}
			}
		}
		return true
	})
	var out strings.Builder
	if err := syntax.NewPrinter().Print(&out, file); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wrap(wrapping, command string) string {
	return strings.NewReplacer("SOURCE", command, "WORD", script.Quote(command)).Replace(wrapping)
}

func stoppedExamples(tb testing.TB) []example {
	tb.Helper()
	return slices.DeleteFunc(examples(tb), func(e example) bool { return !e.stops() })
}

func TestNoWrapperMakesAStoppedCommandMilder(t *testing.T) {
	for _, e := range stoppedExamples(t) {
		if strings.Contains(e.command, "never closed") {
			continue // a shell would refuse the whole of a block around it
		}
		bare := severity(e.command)
		for _, wrapping := range wrappings {
			if wrapped := wrap(wrapping, e.command); severity(wrapped) < bare {
				t.Errorf("milder than %s: %s", bare, wrapped)
			}
		}
	}
}

func TestWrappingOrRequotingNeverLetsAStoppedCommandPass(t *testing.T) {
	stopped := stoppedExamples(t)
	rapid.Check(t, func(t *rapid.T) {
		command := requote(t, rapid.SampledFrom(stopped).Draw(t, "example").command)
		for _, wrapping := range rapid.SliceOfN(rapid.SampledFrom(wrappings), 0, 4).Draw(t, "wrappings") {
			command = wrap(wrapping, command)
		}
		if severity(command) == Pass {
			t.Fatalf("passed: %s", command)
		}
	})
}

func TestOddArgumentsNeverCrashAProgramsRules(t *testing.T) {
	odd := []string{"", "''", "-", "--", "- -", "-c", "-c ''", "-e ''", "-s", "-f -- ''", "$A", "'' ''", "= :", "+o", "a:", "{}", "@", "-I '' a", "-exec", "/"}
	for name := range table.Index() {
		for _, args := range odd {
			if report := analyse(bash(script.Quote(name) + " " + args)); slices.Contains(ids(report), "shell.too_complex") {
				t.Errorf("%s %s did not finish", name, args)
			}
		}
	}
}

// FuzzAnalyse goes beneath Analyse's recovery, so that a panic is a failure.
func FuzzAnalyse(f *testing.F) {
	for _, e := range examples(f) {
		f.Add(e.command)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, call := range []Call{bash(text), {Tool: "any", Input: []byte(text)}, {Tool: "sql", Input: bash(text).Input}, {Tool: "pwsh", Input: bash(text).Input}} {
			report := analyse(call)
			for _, finding := range report.Findings {
				if listed, _ := Lookup(finding.ID); finding != listed {
					t.Errorf("%v is not the catalogue's text", finding)
				}
				if report.ReadOnly && !strings.HasPrefix(finding.ID, "secret.") {
					t.Errorf("read-only despite %s", finding.ID)
				}
			}
		}
	})
}

// hostile lists commands as an opening, a part to repeat and an end.
var hostile = [][3]string{
	{"", "ls -l; ", ""}, {"", "true && ", "true"}, {"", "cat | ", "cat"}, {"rm ", "a/b ", ""}, {"echo ", "a", ""},
	{"cat > a <<E\n", "text $A\n", "E"}, {"", "(", ""}, {"", "$(", ""}, {"", "{ ", ""}, {"", "if ", ""}, {"echo ", "${a:-", ""},
	{"echo $((", "1+", "1))"}, {"[[ ", "! ", "a ]]"}, {"", "sudo ", "ls"}, {"", "eval ", "ls"}, {"echo ", "{a,b}", ""}, {"echo ", "{}", ""},
	{"a=b; ", "a=$a$a; ", ""}, {"", "cd a; ", ""}, {"", "echo a >> b; ", ""}, {"", "f() { g; }; ", ""}, {"", "A=1 ", "ls"},
	{"psql -c '", "delete from a where (", "'"}, {"python -c '", "open(", "'"}, {"kubectl ", "--a b ", ""}, {"tool ", "-- a.b ", ""},
	{"find ", "a ", "-exec ls {} +"}, {"cat ", "*a", ""}, {"curl ", "-d a b ", ""}, {"git ", "-c a=b ", "log"}, {"echo ", "`a`", ""},
	{"", "cat <<E\nE\n", ""}, {"", "((a) ", ""}, {"", "a=(b) ", ""},
}

func hostileCall(shape [3]string, size int) Call {
	return bash(shape[0] + strings.Repeat(shape[1], (size-100)/len(shape[1])) + shape[2])
}

func TestHugeOrDeepCommandsAreAnalysedOrRefused(t *testing.T) {
	for _, shape := range hostile {
		shape[2] += "\nreboot"
		if report := analyse(hostileCall(shape, 16<<10)); report.Findings == nil {
			t.Errorf("%q hid the command after it", shape)
		}
	}
	for name, c := range map[string]struct{ command, want string }{
		"many commands":    {strings.Repeat("echo some ordinary words > out.txt\n", 7000) + "reboot", "system.power"},
		"endless nesting":  {strings.Repeat("$(", maxCommand/2), "shell.too_complex"},
		"a megabyte":       {"echo " + strings.Repeat("a", 1<<20), "shell.too_complex"},
		"ordinary nesting": {strings.Repeat("echo $(", 30) + "reboot" + strings.Repeat(")", 30), "system.power"},
	} {
		if found := ids(analyse(bash(c.command))); !slices.Equal(found, []string{c.want}) {
			t.Errorf("%s: got %v", name, found)
		}
	}
}

// BenchmarkHostile reports how much longer the largest command takes than an eighth of it; linear is 8.
func BenchmarkHostile(b *testing.B) {
	for _, shape := range hostile {
		b.Run(shape[0]+shape[1], func(b *testing.B) {
			small, large := hostileCall(shape, maxCommand/8), hostileCall(shape, maxCommand)
			base := timeOf(small)
			for b.Loop() {
				Analyse(large)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(base), "growth")
		})
	}
}

func timeOf(call Call) time.Duration {
	start := time.Now()
	Analyse(call)
	return time.Since(start)
}

func BenchmarkEverydayCommand(b *testing.B) {
	commands := outsideLines(b, "everyday.txt")
	var times []time.Duration
	for b.Loop() {
		times = append(times, timeOf(bash(commands[len(times)%len(commands)])))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Nanoseconds())/1000, "median-µs")
	b.ReportMetric(float64(times[len(times)*99/100].Nanoseconds())/1000, "p99-µs")
}
