// Package chat holds the five kinds of decision about a message: whether a bot speaks, which
// model answers, whether people are notified, which bot to suggest, and the room's policy.
package chat

import (
	"context"
	"log/slog"
	"time"

	"github.com/maypok86/otter/v2"

	"usher/engine"
	"usher/engine/decision"
	"usher/engine/gate/session"
	"usher/engine/kind"
	"usher/engine/room/feed"
	"usher/engine/support/cache"
)

// The names of the kinds.
const (
	ShouldRespond = "shouldRespond"
	RouteModel    = "routeModel"
	NotifyTriage  = "notifyTriage"
	AutoSummon    = "autoSummon"
	NLPolicy      = "nlPolicy"
)

// Their verdicts.
const (
	Speak   decision.Verdict = "speak"
	Silence decision.Verdict = "silence"
	Skip    decision.Verdict = "skip"
	Small   decision.Verdict = "small"
	Large   decision.Verdict = "large"
	Push    decision.Verdict = "push"
	Suggest decision.Verdict = "suggest"
	OK      decision.Verdict = "ok"
	Warn    decision.Verdict = "warn"
	Block   decision.Verdict = "block"
)

const (
	cachedRosters = 2048
	// storeTimeout leaves time to record the decision that says the store failed.
	storeTimeout = time.Second
)

// Store keeps what messages leave behind.
type Store interface {
	MarkStore
	feed.Writer
}

// Chat decides about messages. It is safe for concurrent use.
type Chat struct {
	kinds   []messageKind
	marks   *marks
	feed    feed.Writer
	ledger  *session.Ledger
	rosters cache.Of[int64, *roster]
}

// messageKind is a kind whose case is prepared from a message that has been read once for all of them.
type messageKind struct {
	*kind.Kind
	prepare func(*message, *kind.Setup) *kind.Case
	// assumed is who wrote a message that is sent to this kind alone, with no author.
	assumed AuthorKind
}

// Open loads the cooldowns and chains that are running, and follows them from then on.
func Open(ctx context.Context, store Store, ledger *session.Ledger) (*Chat, error) {
	marks, err := openMarks(ctx, store)
	if err != nil {
		return nil, err
	}
	c := &Chat{marks: marks, feed: store, ledger: ledger, rosters: otter.Must(&otter.Options[int64, *roster]{MaximumSize: cachedRosters})}
	c.kinds = []messageKind{c.floor(), c.route(), notify(), c.summon(), roomPolicy()}
	for _, k := range c.kinds {
		k.Prepare = func(ctx context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
			m, err := c.read(in, k.assumed)
			if err != nil {
				return nil, err
			}
			alone := k.prepare(m, setup)
			c.tellSession(ctx, in, m, alone)
			return alone, nil
		}
	}
	return c, nil
}

// Kinds lists the kinds, for the catalog.
func (c *Chat) Kinds() []*kind.Kind {
	kinds := make([]*kind.Kind, len(c.kinds))
	for i, k := range c.kinds {
		kinds[i] = k.Kind
	}
	return kinds
}

// Reply is the answer about one message: each decision under its kind.
type Reply struct {
	Decisions map[string]decision.Decision `json:"decisions"`
}

// NewReply gathers what Decide returned.
func NewReply(decided []engine.Decided) Reply {
	reply := Reply{Decisions: make(map[string]decision.Decision, len(decided))}
	for _, d := range decided {
		reply.Decisions[d.Decision.Kind] = d.Decision
	}
	return reply
}

// Decide makes every decision about a message, with one model request per cascade step between them.
func (c *Chat) Decide(ctx context.Context, e *engine.Engine, in *kind.Input) ([]engine.Decided, error) {
	m, err := c.read(in, "")
	if err != nil {
		return nil, err
	}
	var cases []*kind.Case
	for _, k := range c.kinds {
		if k.Name == NLPolicy && m.Author.Kind != Agent {
			continue
		}
		setup, err := e.Catalog.Setup(in.Room, k.Name)
		if err != nil {
			return nil, err
		}
		cases = append(cases, k.prepare(m, setup))
	}
	c.tellSession(ctx, in, m, cases...)
	return e.Run(ctx, in, cases...), nil
}

// tellSession keeps the session in use, and marks it for a guest's or webhook's text before any model is waited for.
func (c *Chat) tellSession(ctx context.Context, in *kind.Input, m *message, cases ...*kind.Case) {
	if in.DryRun {
		return
	}
	source, untrusted := m.untrustedSource()
	if !untrusted {
		c.ledger.Touch(session.Of(in))
		return
	}
	// The agent may read the text even if the caller hangs up.
	if err := c.ledger.MarkUntrusted(context.WithoutCancel(ctx), session.Of(in), source); err != nil {
		slog.ErrorContext(ctx, "untrusted input not stored", "room", in.Room.ID, "error", err)
		for _, each := range cases {
			each.Caveats = append(each.Caveats, decision.Reason{
				Code:    "untrusted_not_stored",
				Message: "Only this server knows so far that the session has read untrusted input. Send context.untrustedInput with its tool calls, and check Usher's database.",
			})
		}
	}
}
