package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/cmd/usher/server"
	"usher/engine/approval"
	"usher/engine/client"
	"usher/engine/decision"
	"usher/engine/gate"
	"usher/engine/text/decode"
)

type gateCommand struct {
	Tool        string `help:"The tool's name, such as Bash." placeholder:"NAME"`
	Input       string `help:"The tool's arguments, or - to read them from standard input." placeholder:"JSON"`
	UserRequest string `help:"What the person asked for. It can authorise a risk." placeholder:"TEXT"`
	Session     string `help:"The agent's session." placeholder:"ID"`
	Cwd         string `help:"The directory that the tool would run in. Default: this one." placeholder:"DIR"`
	Approval    bool   `help:"If the verdict is ask, open an approval for a person to answer."`
	ApprovalID  string `help:"Spend this granted approval on the same call." placeholder:"ID"`
	Static      bool   `help:"Apply the static rules alone. Needs no server, and records nothing."`
	Batch       bool   `help:"Read a gate request from each line of standard input, and print a decision for each as JSON."`
	output
	connection

	// serverURL is set once a server has been found.
	serverURL string
}

func (*gateCommand) Help() string {
	return `It never runs the call. It exits 0 for allow, 1 for deny and 2 for ask; a batch exits for its strictest verdict.

    usher gate --tool Bash --input '{"command": "git push --force"}'
    usher gate --static --batch < requests.jsonl`
}

// gateFunc decides one gate request, given as JSON.
type gateFunc func(request []byte) (*decision.Decision, error)

func (g *gateCommand) Run(ctx context.Context) error {
	if g.Batch && (g.Tool+g.Input+g.UserRequest+g.Session+g.Cwd+g.ApprovalID != "" || g.Approval) {
		return errors.New(`with --batch each line is a whole request, such as {"tool": "Bash", "input": {"command": "ls"}, "cwd": "/srv/app"}; drop the flags that describe one call`)
	}
	if !g.Batch && (g.Tool == "" || g.Input == "") {
		return errors.New(`describe the call with --tool and --input, as in: usher gate --tool Bash --input '{"command": "ls"}'`)
	}
	if g.Static && (g.Approval || g.ApprovalID != "") {
		return errors.New("approvals need a server; drop --static")
	}
	decide, err := g.decider(ctx)
	if err != nil {
		return err
	}
	if g.Batch {
		return gateLines(decide)
	}
	request, err := g.request()
	if err != nil {
		return err
	}
	decided, err := decide(request)
	if err != nil {
		return err
	}
	exit := g.report(decided)
	if id := string(decided.ApprovalID); id != "" && decided.Verdict == decision.Ask && !g.JSON {
		fmt.Printf("A mod or admin answers this at %s\nTo wait for them:\n\n    %s approvals wait %s\n\n", approval.Link(g.serverURL, id), server.Command(), id)
		fmt.Printf("If they approve, repeat this command with --approval-id %s\n", id)
	}
	return exit
}

func (g *gateCommand) decider(ctx context.Context) (gateFunc, error) {
	if g.Static {
		return gateStatically, nil
	}
	remote, err := g.connect()
	if errors.Is(err, client.ErrNotLoggedIn) {
		return nil, fmt.Errorf("%w; or pass --static, which needs no server", err)
	}
	if err == nil {
		g.serverURL = remote.Config().URL
	}
	return func(request []byte) (*decision.Decision, error) {
		return remote.Decide(ctx, gate.Name, jsontext.Value(request))
	}, err
}

func gateStatically(request []byte) (*decision.Decision, error) {
	decided, err := gate.Static(request)
	return &decided, err
}

func (g *gateCommand) request() (request []byte, err error) {
	input := []byte(g.Input)
	if g.Input == "-" {
		if input, err = readInput(os.Stdin); err != nil {
			return nil, err
		}
	}
	call := client.ToolCall{Tool: g.Tool, UserRequest: g.UserRequest, SessionID: g.Session, Cwd: g.Cwd, Approval: g.Approval, ApprovalID: g.ApprovalID}
	if input, err = decode.Screen(input); err == nil {
		err = decode.Request(input, &call.Input)
	}
	if err != nil {
		return nil, fmt.Errorf(`--input takes JSON, such as '{"command": "ls"}'. %w`, err)
	}
	if call.Cwd == "" {
		if call.Cwd, err = os.Getwd(); err != nil {
			return nil, err
		}
	}
	return json.Marshal(call)
}

// gateLines answers every line, so that the nth decision always belongs to the nth request.
func gateLines(decide gateFunc) error {
	strictest := exitAllow
	lines := readLines(os.Stdin)
	for number, line := range lines.All() {
		decided, err := decide(line)
		if err != nil {
			warn("line %d: %v", number, err)
			decided = undecided(line, fmt.Sprintf("Line %d: %v", number, err))
		}
		if err := printJSON(decided); err != nil {
			return err
		}
		if code := exitFor(decided.Verdict); code != exitAllow && strictest != exitDeny {
			strictest = code
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return strictest
}

// undecided stands for a request that failed. A failure is never permission.
func undecided(request []byte, message string) *decision.Decision {
	return &decision.Decision{
		ID: decision.NewID(), Kind: gate.Name, Mode: decision.Off, Verdict: decision.Ask, CreatedAt: time.Now().UTC(),
		Reasons: []decision.Reason{{Code: "request_failed", Message: message}},
		Ref:     decision.Text(strings.ToValidUTF8(gjson.GetBytes(request, "ref").Str, "")),
	}
}
