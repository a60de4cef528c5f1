package rules

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/rules/webhook"
	"usher/engine/support/crash"
)

// ApprovalFeature is the feature of the events about approvals. That of a decision is its kind.
const ApprovalFeature = "approval"

const (
	maxWaiting = 4096
	ownWorkers = 8
	drainTime  = 3 * time.Second
)

type ownEvent struct {
	room  *room.Room
	event Event
}

// decidedData is what rules see of a decision: what the log keeps for any room, and nothing of the input.
type decidedData struct {
	ID        uuid.UUID         `json:"id"`
	Kind      string            `json:"kind"`
	Mode      decision.Mode     `json:"mode"`
	Verdict   decision.Verdict  `json:"verdict"`
	Reasons   []decision.Reason `json:"reasons"`
	Requester string            `json:"requester"`
	ToolName  string            `json:"toolName"`
	SessionID string            `json:"sessionId"`
	Ref       string            `json:"ref"`
}

// Decided is the pipeline's stage that turns a decision into an event named after its verdict.
func (s *Service) Decided(_ context.Context, draft *kind.Draft) {
	r := draft.Record
	s.Announce(draft.Input.Room, r.Kind, string(draft.Outcome.Verdict), func() jsontext.Value {
		return kind.Result(decidedData{r.ID, r.Kind, r.Mode, draft.Outcome.Verdict, draft.Outcome.Reasons, r.Requester, r.ToolName, r.SessionID, r.Ref})
	})
}

// Announced turns a webhook's message, such as approval.requested, into an event with that feature and name.
func (s *Service) Announced(roomID string, m *webhook.Message) {
	if r := s.directory.Room(roomID); r != nil {
		feature, event, _ := strings.Cut(m.Type, ".")
		s.Announce(r, feature, event, func() jsontext.Value { return m.Data })
	}
}

// Announce queues an event of UsherSource, if a rule waits for it. It never blocks.
func (s *Service) Announce(r *room.Room, feature, event string, data func() jsontext.Value) {
	name := Name{UsherSource, feature, event}
	if len(s.book(r.Key).triggered(name)) == 0 {
		return
	}
	select {
	case s.own <- ownEvent{r, Event{name, data()}}:
	default:
		slog.Warn("event dropped: too many are waiting for rules", "room", r.ID, "feature", feature, "event", event)
	}
}

// Run hands queued events to the rules until ctx ends, and then for a little longer while any are left.
func (s *Service) Run(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	for range ownWorkers {
		workers.Go(func() {
			for ctx.Err() == nil {
				select {
				case <-ctx.Done():
				case own := <-s.own:
					s.postOwn(ctx, own)
				}
			}
			for deadline := time.Now().Add(drainTime); time.Now().Before(deadline); {
				select {
				case own := <-s.own:
					s.postOwn(ctx, own)
				default:
					return
				}
			}
		})
	}
}

func (s *Service) postOwn(ctx context.Context, own ownEvent) {
	crash.Logged(ctx, "the rules of "+own.room.ID, func() error {
		_, err := s.Post(ctx, own.room, own.event, false)
		return err
	})
}
