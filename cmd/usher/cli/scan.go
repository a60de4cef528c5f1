package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"usher/engine/check/scan"
)

type scanCommand struct {
	Paths  []string `arg:"" optional:"" help:"Folders and files. Default: this folder."`
	Diff   string   `help:"Scan only what git diff REV adds, such as HEAD or origin/main...HEAD. Or give a .diff or .patch file, or - for standard input." placeholder:"REV"`
	Pack   string   `help:"The pack of questions. Default: code, which looks for malicious behaviour." placeholder:"NAME"`
	Format string   `help:"text, json or sarif." enum:"text,json,sarif" default:"text"`
	JSON   bool     `help:"The same as --format json."`
	connection
}

func (*scanCommand) Help() string {
	return `It leaves out what .gitignore does, and runs none of the code. It exits 0 if all is clean, 1 if a file
is flagged, and 2 if one is uncertain or could not be scored.

    usher scan
    usher scan --diff origin/main...HEAD --format sarif > usher.sarif`
}

func (s *scanCommand) Run(ctx context.Context, version buildVersion) error {
	server, err := s.connect()
	if err != nil {
		return err
	}
	status, err := server.Status(ctx)
	if err != nil {
		return err
	}
	if len(status.Profiles) == 0 {
		return errors.New("the room has no model; connect one under Connections → LLMs and add it to the room")
	}
	files, err := s.files(ctx)
	if err != nil {
		return err
	}
	report, err := scan.Scanner{Server: server, Pack: s.Pack, Concurrency: status.Concurrency, Done: scanProgress(len(files))}.Scan(ctx, files)
	if err != nil {
		return err
	}
	switch {
	case s.Format == "sarif":
		err = printJSON(report.SARIF(string(version)))
	case s.Format == "json" || s.JSON:
		err = printJSON(report)
	default:
		printScan(report)
	}
	if err != nil {
		return err
	}
	return exitFor(report.Verdict)
}

func (s *scanCommand) files(ctx context.Context) ([]scan.File, error) {
	switch {
	case s.Diff == "":
		return scan.Tree(ctx, s.Paths)
	case s.Diff == "-", strings.HasSuffix(s.Diff, ".diff"), strings.HasSuffix(s.Diff, ".patch"):
		diff, err := readText(s.Diff)
		if err != nil {
			return nil, err
		}
		return scan.ParseDiff(diff)
	}
	return scan.Diff(ctx, s.Diff, s.Paths)
}

// scanProgress draws a bar on a terminal, and gives a CI log a line now and then.
func scanProgress(total int) func() {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("Scanning"),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		return func() { _ = bar.Add(1) }
	}
	done, shown := 0, time.Now()
	return func() {
		if done++; done == total || time.Since(shown) > 5*time.Second {
			shown = time.Now()
			warn("%d of %d files done", done, total)
		}
	}
}

func printScan(report scan.Report) {
	for _, f := range report.Findings {
		place := printable(f.File)
		if f.Lines != nil {
			place += ":" + f.Lines.String()
		}
		colour := map[exitCode]ink{exitDeny: red, exitAsk: yellow}[exitFor(f.Verdict)]
		fmt.Printf("%s: %s %s %s\n", place, colour.on(string(f.Verdict)), f.Message, faint.on(fmt.Sprintf("[%s %.2f]", f.Question, f.Probability)))
	}
	for _, gap := range report.Unscored {
		fmt.Printf("%s: %s %s\n", printable(gap.File), yellow.on("not scored"), gap.Message)
	}
	for _, gap := range report.Skipped {
		fmt.Println(faint.on(printable(gap.File) + ": skipped " + gap.Message))
	}
	fmt.Printf("%s  files scored: %d, findings: %d, not scored: %d, skipped: %d\n",
		bold.on(string(report.Verdict)), report.Scored, len(report.Findings), len(report.Unscored), len(report.Skipped))
}
