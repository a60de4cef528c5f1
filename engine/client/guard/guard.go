// Package guard is the host's side of the gate. It asks before a tool call, waits for approvals,
// checks results, and stays safe when the server does not answer. Hooks and MCP are built on it.
package guard

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"usher/engine/approval"
	"usher/engine/client"
	"usher/engine/decision"
	"usher/engine/gate"
	"usher/engine/shell"
)

// Each is a little above the time that the server gives a model.
const (
	gateTimeout   = 12 * time.Second
	resultTimeout = 35 * time.Second
)

// Guard protects one session of an agent. It is safe for concurrent use, also across processes.
type Guard struct {
	sessionID string
	// server is nil for a static guard, and for one that is offline.
	server  *client.Client
	offline error
	state   state
	// keepsSources is set by Verifying.
	keepsSources bool
}

// New guards a session through a server. With an empty sessionID it uses the token's own session.
func New(server *client.Client, sessionID string) *Guard {
	return &Guard{sessionID: sessionID, server: server, state: stateOf(server.Config(), sessionID)}
}

// Static raises only what the static rules find. It needs no server and keeps nothing.
func Static(sessionID string) *Guard {
	return &Guard{sessionID: sessionID}
}

// Offline is for a session that should have a server and has none. It allows no call, and gives cause as the reason.
func Offline(cause error, sessionID string) *Guard {
	return &Guard{sessionID: sessionID, offline: cause, state: offlineState(os.Getenv("USHER_ROOM"), sessionID)}
}

func (g *Guard) static() bool { return g.server == nil && g.offline == nil }

// Gate decides a call, after rechecking the results that were kept. Without an answer
// from the server, the verdict is a static deny or else ask.
func (g *Guard) Gate(ctx context.Context, call client.ToolCall) *decision.Decision {
	call.SessionID = g.sessionID
	if g.server == nil {
		return Fallback(call, g.offline)
	}
	allKnown := g.recheck(ctx)
	ctx, cancel := context.WithTimeout(ctx, gateTimeout)
	defer cancel()
	d, err := g.server.Gate(ctx, call)
	if err != nil {
		return Fallback(call, err)
	}
	if !allKnown && d.Verdict == decision.Allow && !decision.HasReason(d.Reasons, approval.Granted) && !harmless(call) {
		raise(d, decision.Reason{Code: "unchecked_result", Message: "An earlier tool result has not been checked yet. It is sent again before the next call."})
	}
	return d
}

// Fallback decides a call by the static rules. If a failure led here, the verdict is at least ask.
func Fallback(call client.ToolCall, failure error) *decision.Decision {
	var d decision.Decision
	body, err := json.Marshal(call)
	if err == nil {
		d, err = gate.Static(body, ownDirs()...)
	}
	if err != nil {
		d = *unrecorded(gate.Name, decision.Allow, call.SessionID)
		if failure == nil {
			failure = BadInput(err)
		}
	}
	if failure != nil {
		raise(&d, reasonFor(failure))
	}
	return &d
}

// ownDirs are Usher's folders on this machine, wherever the environment puts them.
func ownDirs() []string {
	var dirs []string
	for _, find := range []func() (string, error){client.ConfigDir, StateDir} {
		if dir, err := find(); err == nil {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func harmless(call client.ToolCall) bool {
	report := shell.Analyse(shell.Call{Tool: call.Tool, Input: call.Input, Cwd: call.Cwd})
	return report.ReadOnly && !report.Network
}

// raise makes an allow an ask, and says why.
func raise(d *decision.Decision, reason decision.Reason) {
	if d.Verdict == decision.Allow {
		d.Verdict, d.Reasons = decision.Ask, nil
	}
	d.Reasons = append(d.Reasons, reason)
}

// unrecorded is a decision that was made on this machine.
func unrecorded(kind string, verdict decision.Verdict, sessionID string, reasons ...decision.Reason) *decision.Decision {
	record := decision.Record{ID: decision.NewID(), Kind: kind, Mode: decision.Off, Verdict: verdict, Reasons: reasons, SessionID: sessionID}
	d := record.Decision()
	d.Recorded = false
	return &d
}

// BadInput marks a failure as the fault of what the host sent.
func BadInput(cause error) error {
	return &client.Error{Status: http.StatusBadRequest, Code: "bad_input", Message: cause.Error()}
}

func reasonFor(failure error) decision.Reason {
	reason := decision.Reason{Code: "not_checked", Message: "Not checked: " + strings.TrimSuffix(failure.Error(), ".") + "."}
	if refusal, ok := errors.AsType[*client.Error](failure); ok && refusal.Code != "" {
		reason.Code = refusal.Code
	} else if errors.Is(failure, client.ErrUnreachable) {
		reason.Code = "server_unreachable"
	}
	return reason
}

// Explain puts a decision's reasons in one paragraph, for an agent or a person.
func Explain(d *decision.Decision) string {
	text := "Usher:"
	for _, reason := range d.Reasons {
		text += " " + reason.Message + " [" + reason.Code + "]"
	}
	return text
}

// share gives a step a part of the time that is left.
func share(ctx context.Context, part float64) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Duration(part*float64(time.Until(deadline))))
	}
	return context.WithCancel(ctx)
}
