package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/term"

	"usher/engine/decision"
)

// output is embedded by the commands that print text for people or JSON for programs.
type output struct {
	JSON bool `help:"Print JSON."`
}

// report prints a decision and returns the exit code of its verdict.
func (o output) report(d *decision.Decision) error {
	if !o.JSON {
		fmt.Print(describe(d))
	} else if err := printJSON(d); err != nil {
		return err
	}
	return exitFor(d.Verdict)
}

func exitFor(verdict decision.Verdict) exitCode {
	switch verdict {
	case decision.Allow:
		return exitAllow
	case decision.Deny:
		return exitDeny
	default:
		return exitAsk
	}
}

// printJSON prints a value on one line.
func printJSON[T any](value T) error {
	line, err := json.Marshal(value)
	if err == nil {
		_, err = os.Stdout.Write(append(line, '\n'))
	}
	return err
}

// describe leads with the verdict, gives each reason, and ends with who scored it and where it is recorded.
func describe(d *decision.Decision) string {
	var text strings.Builder
	colour := [...]ink{exitAllow: green, exitDeny: red, exitAsk: yellow}[exitFor(d.Verdict)]
	fmt.Fprintln(&text, colour.on(string(d.Verdict)))
	for _, reason := range d.Reasons {
		fmt.Fprintf(&text, "  %s %s\n", reason.Message, faint.on("["+reason.Code+"]"))
	}
	notes := []string{"not scored by a model", "not recorded"}
	if d.Checked {
		notes[0] = fmt.Sprintf("scored by %s in %.0f ms", d.Model, d.LatencyMs)
	}
	if d.Recorded {
		notes[1] = "decision " + d.ID.String()
	}
	if d.ApprovalID != "" {
		notes = append(notes, "approval "+string(d.ApprovalID))
	}
	fmt.Fprintln(&text, " ", faint.on(strings.Join(notes, " · ")))
	return text.String()
}

// ink is a terminal's code for a style of text.
type ink string

const (
	bold   ink = "1"
	faint  ink = "2"
	red    ink = "1;31"
	green  ink = "1;32"
	yellow ink = "1;33"
)

// on styles text, unless the output is not a terminal or NO_COLOR is set.
func (i ink) on(text string) string {
	if os.Getenv("NO_COLOR") != "" || !term.IsTerminal(int(os.Stdout.Fd())) {
		return text
	}
	return "\x1b[" + string(i) + "m" + text + "\x1b[0m"
}

// warn tells a person something without disturbing what a program reads.
func warn(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "usher: "+format+"\n", args...)
}
