// Package hook answers the events that coding agents send to their hooks. Every host lets a
// call through when its hook fails, so whatever goes wrong, a hook answers, and in time.
package hook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"usher/engine/approval"
	"usher/engine/client"
	"usher/engine/client/guard"
	"usher/engine/decision"
	"usher/engine/gate/resultcheck"
)

const (
	maxEventBytes = 64 << 20
	// inputTimeout is generous: a host writes its event at once.
	inputTimeout = 5 * time.Second
	answerMargin = 2 * time.Second
)

// Hook is one run of usher hook.
type Hook struct {
	Host *Host
	// Event is the host's name for the event, which install puts in the command
	// so that even broken input gets an answer of the right form.
	Event  string
	Static bool
	// Verify keeps the turn's results, to hold its answer against.
	Verify bool
	// LoginFile holds the hook's own token. If it is empty, Connect looks for one.
	LoginFile string
	// Timeout must be below the host's own.
	Timeout time.Duration
}

// Reply is what the host is told.
type Reply struct {
	// Output is empty where silence means no objection.
	Output []byte
	// Decision is nil for an event that calls for none.
	Decision *decision.Decision
}

// Run reads one event and answers it.
func (h Hook) Run(ctx context.Context, input io.Reader) Reply {
	ctx, cancel := context.WithTimeout(ctx, h.Timeout)
	defer cancel()
	reading, stopReading := context.WithTimeout(ctx, inputTimeout)
	defer stopReading()
	e, err := contained(reading, func() event { return h.read(input) })
	if err != nil {
		return h.refuse(h.Host.parse(nil, h.Event), guard.BadInput(fmt.Errorf("reading the event: %w", err)))
	}
	reply, err := contained(ctx, func() Reply {
		// The rest is for answering when the server has not.
		deadline, _ := ctx.Deadline()
		ctx, cancel := context.WithDeadline(ctx, deadline.Add(-min(h.Timeout/2, answerMargin)))
		defer cancel()
		return h.answer(ctx, e)
	})
	if err != nil {
		return h.refuse(e, err)
	}
	return reply
}

// contained turns a panic or a hang of work into an error.
func contained[T any](ctx context.Context, work func() T) (value T, err error) {
	done := make(chan T, 1)
	go func() {
		defer close(done)
		defer func() { _ = recover() }() // Its value could hold input.
		done <- work()
	}()
	select {
	case value, ok := <-done:
		if !ok {
			err = errors.New("the hook failed unexpectedly")
		}
		return value, err
	case <-ctx.Done():
		return value, errors.New("the hook ran out of time")
	}
}

func (h Hook) read(input io.Reader) event {
	var doc bytes.Buffer
	_, err := doc.ReadFrom(io.LimitReader(input, maxEventBytes+1))
	if doc.Len() > maxEventBytes {
		err = fmt.Errorf("the event is larger than %d MiB", maxEventBytes>>20)
	}
	e := h.Host.parse(doc.Bytes(), h.Event)
	if err != nil {
		e.flaw = err
	}
	return e
}

func (h Hook) answer(ctx context.Context, e event) Reply {
	switch {
	case e.stage == unrelated, e.stage == turnEnd && !h.Verify && h.Host != own:
		return Reply{Output: h.Host.carryOn(e)}
	case e.flaw != nil && e.stage == beforeTool:
		return h.gated(e, guard.Fallback(e.call, guard.BadInput(e.flaw)))
	case e.flaw != nil && (e.stage == afterTool || e.stage == turnEnd):
		return h.refuse(e, guard.BadInput(e.flaw))
	case e.askedLater && h.Event != "" && guard.Fallback(e.call, nil).Verdict != decision.Deny:
		return Reply{Output: h.Host.carryOn(e)}
	}
	g, server := h.guard(ctx, e.call.SessionID)
	if e.call.SessionID != probeSession {
		defer h.Host.reportSeen(ctx, server)()
	}
	if h.Verify {
		g = g.Verifying()
	}
	switch e.stage {
	case prompt:
		g.Remember(e.call.UserRequest)
		return Reply{Output: h.Host.carryOn(e)}
	case answered:
		g.RememberAnswer(e.answer)
		return Reply{Output: h.Host.carryOn(e)}
	case turnEnd:
		return h.verified(ctx, g, e)
	default:
		return h.guarded(ctx, g, e)
	}
}

// guarded answers a tool's call or its result.
func (h Hook) guarded(ctx context.Context, g *guard.Guard, e event) Reply {
	if h.Host != own {
		e.call.UserRequest = g.UserRequest()
	}
	switch {
	case e.stage == afterTool:
		result := guard.Result{Text: resultText(e.result), Tool: e.call.Tool, UserRequest: e.call.UserRequest}
		return h.checked(e, g.Check(ctx, result))
	case e.canAsk:
		return h.gated(e, g.Gate(ctx, e.call))
	}
	return h.gated(e, g.GateAndWait(ctx, e.call))
}

func (h Hook) guard(ctx context.Context, sessionID string) (*guard.Guard, *client.Client) {
	if h.Static {
		return guard.Static(sessionID), nil
	}
	server, err := Connect(ctx, h.LoginFile, h.Host.Name)
	if err != nil {
		return guard.Offline(err, sessionID), nil
	}
	return guard.New(server, sessionID), server
}

// refuse answers without looking at the event's content, which may be what went wrong.
func (h Hook) refuse(e event, failure error) Reply {
	d := guard.Fallback(client.ToolCall{}, failure)
	switch {
	case e.stage == beforeTool || h.Host == own:
		return h.gated(e, d)
	case e.stage == afterTool:
		d.Verdict, e.result = resultcheck.Withhold, nil
		return h.checked(e, guard.Screened{Text: guard.Withheld, Decision: d})
	case e.stage == turnEnd:
		return h.unverified(d, guard.Explain(d))
	}
	return Reply{Output: h.Host.carryOn(e)}
}

func (h Hook) gated(e event, d *decision.Decision) Reply {
	if h.Host == own {
		return Reply{encode(d), d}
	}
	verdict, why := decision.Deny, guard.Explain(d)
	switch {
	case d.Verdict == decision.Allow:
		return Reply{h.Host.carryOn(e), d}
	case d.Verdict == decision.Ask && e.canAsk:
		verdict = decision.Ask
	case d.Verdict == decision.Ask && d.ApprovalID == "" && !decision.HasReason(d.Reasons, approval.Postponed):
		why += " This needs the user's consent, which cannot be asked for here. Ask the user to do it themselves."
	}
	if d.Recorded {
		why += " " + recordedAs + d.ID.String() + "."
	}
	return Reply{h.Host.stop(verdict, why), d}
}

// recordedAs introduces the ID of a decision that is in the room's log.
const recordedAs = "Decision "

func (h Hook) checked(e event, s guard.Screened) Reply {
	switch {
	case h.Host == own:
		return Reply{encode(s.Decision), s.Decision}
	case s.Decision.Verdict == resultcheck.Release:
		return Reply{h.Host.carryOn(e), s.Decision}
	}
	return Reply{h.Host.replace(e.result, s.Text, guard.Explain(s.Decision)), s.Decision}
}
