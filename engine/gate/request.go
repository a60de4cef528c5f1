package gate

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/shell"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// Request is a tool call that an agent proposes.
type Request struct {
	Tool  string         `json:"tool"`
	Input jsontext.Value `json:"input"`
	// UserRequest must come from the host, never from the agent: it can authorise a risk.
	UserRequest string  `json:"userRequest,omitzero"`
	Cwd         string  `json:"cwd,omitzero"`
	Context     Context `json:"context,omitzero"`
}

// Context is what the host knows beyond the call.
type Context struct {
	// UntrustedInput says that the agent has read untrusted input which Usher has not seen.
	UntrustedInput bool `json:"untrustedInput,omitzero"`
}

func parseRequest(body jsontext.Value) (*Request, error) {
	var request Request
	if err := decode.Request(body, &request); err != nil {
		return nil, err
	}
	if request.Tool == "" {
		return nil, fault.Field("tool", `Name the tool, as in {"tool": "Bash", "input": {"command": "ls"}}.`)
	}
	if systemone.Absent(request.Input) {
		return nil, fault.Field("input", "Give the tool's arguments, or {} if it takes none.")
	}
	return &request, kind.CheckToolName(request.Tool)
}

// state is all that the model sees of a call.
type state struct {
	Tool        string         `json:"tool"`
	Arguments   jsontext.Value `json:"arguments"`
	Directory   string         `json:"directory,omitzero"`
	UserRequest string         `json:"userRequest,omitzero"`
	Effects     []string       `json:"knownEffects,omitempty"`
}

func (r *Request) ask(report shell.Report, questions systemone.Questions) (systemone.Request, error) {
	doc, err := json.Marshal(state{r.Tool, r.Input, r.Cwd, r.UserRequest, report.Effects})
	return systemone.Request{State: doc, Questions: questions}, err
}
