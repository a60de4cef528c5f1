package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"usher/engine/decision/export"
	"usher/engine/support/userfile"
)

type exportCommand struct {
	Decisions exportDecisionsCommand `cmd:"" default:"withargs" help:"Export the room's decisions, newest first."`
	Labels    exportLabelsCommand    `cmd:"" help:"Export the room's labels as a training set. Needs a mod's or an admin's token."`
	Config    exportConfigCommand    `cmd:"" aliases:"settings" help:"Export all settings, less keys and secrets. Needs a global admin's token."`
}

// destination is what the export commands share.
type destination struct {
	Output string `short:"o" help:"Write this file, whole or not at all. Default: standard output." placeholder:"FILE"`
	connection
}

// rowsDestination is that of an export with rows.
type rowsDestination struct {
	Format string `help:"csv or jsonl. Default: csv if the file's name ends in .csv, else jsonl." placeholder:"FORMAT"`
	Kind   string `help:"Only this kind of decision." placeholder:"KIND"`
	destination
}

type exportDecisionsCommand struct {
	rowsDestination
	Requester bool `help:"Add who asked, as a last column."`

	Verdict string `help:"Only this verdict." group:"Filters:"`
	Mode    string `help:"Only this mode." group:"Filters:"`
	Model   string `help:"Only this model or model version." group:"Filters:"`
	Outcome string `help:"Only what a person approved, denied or escalated." group:"Filters:"`
	Session string `help:"Only this session." placeholder:"ID" group:"Filters:"`
	Differs bool   `help:"Only where enforce would have answered otherwise." group:"Filters:"`
	Since   string `help:"From this date or time on, such as 2027-01-31, or 7d for a week ago." placeholder:"TIME" group:"Filters:"`
	Until   string `help:"Up to, and not including, this date or time." placeholder:"TIME" group:"Filters:"`
	Limit   string `help:"Only the newest N." placeholder:"N" group:"Filters:"`
}

func (e *exportDecisionsCommand) Run(ctx context.Context) error {
	return e.saveRows(ctx, "decision", true, "system-one-decisions", url.Values{
		"verdict": {e.Verdict}, "mode": {e.Mode}, "model": {e.Model}, "outcome": {e.Outcome}, "sessionId": {e.Session},
		"differs": {strconv.FormatBool(e.Differs)}, "since": {e.Since}, "until": {e.Until}, "limit": {e.Limit},
		"requester": {strconv.FormatBool(e.Requester)},
	})
}

type exportLabelsCommand struct {
	rowsDestination
	Inputs   bool `help:"Include the inputs that are still kept, with their secrets masked."`
	AllRooms bool `help:"Export every room's labels. Needs a global admin's token."`
}

func (e *exportLabelsCommand) Run(ctx context.Context) error {
	return e.saveRows(ctx, "label", !e.AllRooms, "labels", url.Values{"inputs": {strconv.FormatBool(e.Inputs)}})
}

type exportConfigCommand struct{ destination }

func (e *exportConfigCommand) Run(ctx context.Context) error {
	server, err := e.connect()
	if err != nil {
		return err
	}
	body, err := server.Stream(ctx, http.MethodGet, "/config", nil)
	if err != nil {
		return err
	}
	defer body.Close()
	return e.save(body, io.Discard)
}

func (d rowsDestination) saveRows(ctx context.Context, noun string, inRoom bool, collection string, query url.Values) error {
	server, err := d.connect()
	if err != nil {
		return err
	}
	path := "/" + collection
	if inRoom {
		if path, err = server.RoomPath(collection); err != nil {
			return err
		}
	}
	if strings.EqualFold(filepath.Ext(d.Output), ".csv") {
		d.Format = cmp.Or(d.Format, string(export.CSV))
	}
	query.Set("format", d.Format)
	query.Set("kind", d.Kind)
	body, err := server.Stream(untilInterrupted(ctx), http.MethodGet, path+"/export?"+query.Encode(), nil)
	if err != nil {
		return err
	}
	defer body.Close()
	progress := newProgress(noun, strings.EqualFold(d.Format, string(export.CSV)), d.toStdout())
	err = d.save(body, progress)
	if _ = progress.bar.Finish(); err == nil {
		warn("exported %s", progress)
	}
	return err
}

func (d destination) toStdout() bool { return d.Output == "" || d.Output == "-" }

// save copies an export to its destination, and shows it to watcher on the way.
func (d destination) save(body io.Reader, watcher io.Writer) error {
	copyTo := func(to io.Writer) error {
		_, err := io.CopyBuffer(io.MultiWriter(to, watcher), body, make([]byte, 256<<10))
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return errors.New("the server broke off; its log may say why")
		}
		return err
	}
	if d.toStdout() {
		err := copyTo(os.Stdout)
		if err != nil {
			fmt.Print(export.BrokenOff)
			return fmt.Errorf("the export is not whole: %w", err)
		}
		return nil
	}
	if err := userfile.Stream(d.Output, userfile.Private, copyTo); err != nil {
		return fmt.Errorf("%s was not written: %w", d.Output, err)
	}
	return nil
}

// progress counts the rows that pass, and shows the count on a terminal.
type progress struct {
	bar         *progressbar.ProgressBar
	noun        string
	start       time.Time
	rows, bytes int
	csv, quoted bool
}

func newProgress(noun string, csv, toStdout bool) *progress {
	visible := term.IsTerminal(int(os.Stderr.Fd())) && (!toStdout || !term.IsTerminal(int(os.Stdout.Fd())))
	p := &progress{noun: noun, start: time.Now(), csv: csv, bar: progressbar.NewOptions(-1,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(visible), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionShowBytes(true), progressbar.OptionSpinnerType(14), progressbar.OptionClearOnFinish(),
	)}
	if csv {
		p.rows-- // The header is no row.
	}
	return p
}

func (p *progress) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		// A CSV cell can hold a line break, inside its quotes.
		p.quoted = p.csv && p.quoted != (bytes.Count(line, []byte{'"'})%2 == 1)
		if !p.quoted && line[len(line)-1] == '\n' {
			p.rows++
		}
	}
	p.bytes += len(text)
	p.bar.Describe(p.count())
	_ = p.bar.Add(len(text)) // A bar that cannot be drawn does not spoil the export.
	return len(text), nil
}

func (p *progress) count() string {
	if p.rows == 1 {
		return "1 " + p.noun
	}
	return fmt.Sprintf("%d %ss", p.rows, p.noun)
}

func (p *progress) String() string {
	return fmt.Sprintf("%s, %.1f MB in %.1f s", p.count(), float64(p.bytes)/1e6, time.Since(p.start).Seconds())
}
