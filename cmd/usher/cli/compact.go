package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"usher/engine/check/compact"
	"usher/engine/client"
	"usher/engine/text/decode"
)

type compactCommand struct {
	File     string `arg:"" optional:"" help:"A JSON list of messages, or an object with messages. Default: standard input."`
	Goal     string `help:"What the agent is working on." placeholder:"TEXT"`
	MaxChars *int   `help:"The size to get within." placeholder:"N"`
	JSON     bool   `help:"Print the whole decision, not only the messages."`
	connection
}

func (*compactCommand) Help() string {
	return `It prints the messages that stay, as JSON. If the server or the model fails, it prints them all and exits 2.

    usher compact transcript.json --goal 'Fix the failing build' > shorter.json`
}

func (c *compactCommand) Run(ctx context.Context) error {
	request, err := c.request()
	if err != nil {
		return err
	}
	checked := client.Checked[compact.Result]{Detail: compact.Result{Messages: request.Messages}}
	server, err := c.connect()
	if err == nil {
		checked, err = server.Compact(ctx, request)
	}
	switch {
	case err != nil && c.JSON:
		return err
	case err != nil:
		return errors.Join(err, printJSON(request.Messages))
	case c.JSON:
		return output{JSON: true}.report(checked.Decision)
	}
	result := checked.Detail
	fmt.Fprintf(os.Stderr, "%s  %d of %d messages removed, %d characters down to %d\n",
		describe(checked.Decision), len(result.Removed), len(request.Messages), result.CharsBefore, result.CharsAfter)
	if err := printJSON(result.Messages); err != nil {
		return err
	}
	return exitFor(checked.Verdict)
}

func (c *compactCommand) request() (request compact.Request, err error) {
	text, err := readText(c.File)
	if err != nil {
		return request, err
	}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		err = decode.Request([]byte(text), &request.Messages)
	} else {
		err = decode.Request([]byte(text), &request)
	}
	request.Goal, request.MaxChars = cmp.Or(c.Goal, request.Goal), cmp.Or(c.MaxChars, request.MaxChars)
	if err == nil && request.Messages == nil {
		err = errors.New(`give a JSON list of messages, or an object with "messages"`)
	}
	return request, err
}
