package resultcheck

import (
	"context"
	_ "embed"
	"log/slog"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/gate/session"
	"usher/engine/gate/toolpolicy"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/room"
	"usher/engine/text/decode"
)

// TaintNotStored is the reason for withholding a result whose session could not be marked.
const TaintNotStored = "taint_not_stored"

const (
	// MaxBody is the largest request in bytes.
	MaxBody = 8 << 20
	// timeLimit covers all the model calls of one result.
	timeLimit = 30 * time.Second
)

//go:embed result.yaml
var resultPack []byte

// New returns the result check.
func New(ledger *session.Ledger) *kind.Kind {
	return &kind.Kind{
		Name:        Name,
		Title:       "Result check",
		Summary:     "Withholds the paragraphs of a tool's result that try to steer the agent, and flags the session.",
		Pack:        pack.MustParse(resultPack),
		Modes:       kind.UsualModes(),
		DefaultMode: decision.Enforce,
		Options:     []string{"onUnscored"},
		MaxBody:     MaxBody,
		Cap:         timeLimit,
		Unrecorded:  Withhold,
		NewFacts:    func() kind.Facts { return new(facts) },
		Prepare: func(_ context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
			c, err := newCheck(in, in.Room.Canaries)
			if err != nil {
				return nil, err
			}
			c.facts.WithholdUnscored = OnUnscored(setup).Value == room.WithholdUnscored
			prepared := &kind.Case{Setup: setup, Facts: &c.facts, ToolName: c.Tool, Reply: c.reply}
			prepared.Apply = func(ctx context.Context, draft *kind.Draft) { c.taint(ctx, ledger, draft) }
			if len(c.facts.open()) > 0 {
				prepared.Consult = func(ctx context.Context, asker kind.Asker) { c.consult(ctx, asker, setup.Basis(true, nil)) }
			}
			return prepared, nil
		},
	}
}

// OnUnscored is what becomes of a result that the model could not check.
func OnUnscored(setup *kind.Setup) room.Sourced[room.Unscored] {
	return room.Pick(&setup.Layers, room.ReleaseUnscored, func(k *room.KindSettings) *room.Unscored { return k.OnUnscored })
}

// Static decides a request by the static checks alone, with no room, model, session or record.
func Static(body []byte) (decision.Decision, error) {
	in, err := kind.NewInput(nil, "", body)
	if err != nil {
		return decision.Decision{}, err
	}
	c, err := newCheck(in, nil)
	if err != nil {
		return decision.Decision{}, err
	}
	outcome := c.facts.Judge(kind.Basis{})
	outcome.Result = c.reply(outcome)
	return in.StaticDecision(Name, c.Tool, outcome), nil
}

// check is one result on its way to a verdict.
type check struct {
	Request
	paragraphs []string
	facts      facts
}

func newCheck(in *kind.Input, canaries []string) (*check, error) {
	c := new(check)
	if err := decode.Request(in.Body, &c.Request); err != nil {
		return nil, err
	}
	if len(c.Result) == 0 {
		return nil, fault.Field("result", `Give the tool's result, as in {"tool": "WebFetch", "result": "text or any JSON"}.`)
	}
	if err := kind.CheckToolName(c.Tool); err != nil {
		return nil, err
	}
	if c.paragraphs = paragraphsOf(c.Result); len(c.paragraphs) > maxParagraphs {
		return nil, fault.New(fault.ClassTooLarge, "result_too_large", "The result has more than %d paragraphs and JSON strings. Ask the tool for less.", maxParagraphs)
	}
	c.facts = facts{Paragraphs: len(c.paragraphs), Static: scan(c.paragraphs, canaries), AlreadyRead: c.AlreadyRead}
	return c, nil
}

// resultOf reads back what Judge put in an outcome. The pipeline drops it when it withholds an unrecorded result.
func resultOf(outcome kind.Outcome) (result Result) {
	_ = json.Unmarshal(outcome.Result, &result)
	return result
}

func (c *check) reply(outcome kind.Outcome) jsontext.Value {
	result := resultOf(outcome)
	if outcome.Verdict == Redact {
		result.Text = decision.Text(redact(c.Result, result.Withheld))
	}
	return kind.Result(result)
}

// taint enters the result in the session. If that fails, the agent's next call would be judged
// as if it had not read the result, so it must not.
func (c *check) taint(ctx context.Context, ledger *session.Ledger, draft *kind.Draft) {
	in, result, score := draft.Input, resultOf(draft.Outcome), draft.Record.Score
	err := ledger.Note(ctx, session.Of(in), session.Reading{
		Result: c.Result, DecisionID: draft.Record.ID,
		Untrusted: c.Tool == "" || !in.Room.ToolPolicy.Declares(toolpolicy.Internal, c.Tool),
		Flagged:   result.Flagged,
		Unscored:  result.Pending,
		Scored:    draft.Case.Setup.Stance() == decision.Enforce && score != nil && score.Checked,
	})
	if err != nil {
		slog.ErrorContext(ctx, "taint not stored", "room", in.Room.ID, "decision", draft.Record.ID, "error", err)
		draft.Outcome.Raise(draft.Case.Setup.Pack, Withhold, decision.Reason{
			Code: TaintNotStored, Message: "The session's history could not be written, so the result is withheld. Check Usher's database, then try again.",
		})
	}
}
