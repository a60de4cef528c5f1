package approval

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"usher/engine/access"
	"usher/engine/calibrate/label"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/rules/webhook"
	"usher/engine/support/notice"
)

const (
	// Topic is that of the notice, with its ID, that follows each change to an approval.
	Topic = "approval"
	// MaxOpen is how many approvals one room may have open.
	MaxOpen = 1000
)

// ErrTooMany is the store's answer when a room has MaxOpen open approvals.
var ErrTooMany = errors.New("too many open approvals")

// Store keeps approvals.
type Store interface {
	notice.Source
	// OpenApproval stores and announces a, unless one with its binding is open: a's decision then joins that one. It returns the ID of either.
	OpenApproval(ctx context.Context, a *Approval, announcement *webhook.Message) (uuid.UUID, error)
	// ChangeApproval locks an approval, without its call, while edit runs. It saves nothing if edit returns no Change.
	ChangeApproval(ctx context.Context, id uuid.UUID, edit func(*Approval) (*Change, error)) (*Approval, error)
	Approval(ctx context.Context, id uuid.UUID, withCall bool) (*Approval, error)
	Approvals(ctx context.Context, roomIDs []string, q Query) ([]*Approval, error)
	CountOpenApprovals(ctx context.Context, roomIDs []string) (int, error)
	OverdueApprovals(ctx context.Context) ([]uuid.UUID, error)
	HasAdminAccountBesides(ctx context.Context, username string) (bool, error)
}

// Change is what commits together with an edited approval. Every part is optional.
type Change struct {
	// Human becomes the outcome of each decision that asked, or of Spender alone if that is set.
	Human   *decision.Human
	Spender uuid.UUID
	// Label is for the first decision that asked, so that a repeated request counts once.
	Label        *label.Label
	Announcement *webhook.Message
}

// Options are the parts of a Service.
type Options struct {
	Store     Store
	Directory *directory.Directory
	Defaults  *room.Defaults
	Labels    *label.Service
	// Secret is shared by replicas, and kept outside the database.
	Secret []byte
	// PublicURL is where people reach the server.
	PublicURL string
	// Announced, if set, hears of each announcement on the replica that committed it. It must not block.
	Announced func(roomID string, m *webhook.Message)
}

// Service is safe for concurrent use.
type Service struct {
	Options
	key     []byte
	waiters waiters
}

// New returns a service that hears of every replica's changes.
func New(options Options) *Service {
	mac := hmac.New(sha256.New, options.Secret)
	mac.Write([]byte("approval binding"))
	s := &Service{Options: options, key: mac.Sum(nil), waiters: waiters{byID: map[string]map[chan struct{}]bool{}}}
	s.Store.Subscribe(Topic, s.waiters.wake)
	return s
}

// Get returns an approval to anyone in its room, and its call only to an approver.
func (s *Service) Get(ctx context.Context, p access.Principal, id string) (*Approval, error) {
	a, err := s.find(ctx, p, id)
	if err != nil {
		return nil, err
	}
	return s.withCall(ctx, p, a)
}

func (s *Service) find(ctx context.Context, p access.Principal, id string) (*Approval, error) {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return nil, fault.NotFound("approval", id)
	}
	a, err := s.Store.Approval(ctx, parsed, false)
	if err != nil {
		return nil, err
	}
	if err := p.Require(access.Read, s.Directory.Room(a.RoomID)); err != nil {
		return nil, err
	}
	return s.present(p, a), nil
}

func (s *Service) withCall(ctx context.Context, p access.Principal, a *Approval) (*Approval, error) {
	if !a.Status.Open() || !p.Can(access.Approve, s.Directory.Room(a.RoomID)) {
		return a, nil
	}
	a, err := s.Store.Approval(ctx, a.ID, true)
	if err != nil {
		return nil, err
	}
	return s.present(p, a), nil
}

// present makes a stored approval what p may see of it now.
func (s *Service) present(p access.Principal, a *Approval) *Approval {
	a.expire(time.Now())
	a.URL = s.link(a)
	if !p.Can(access.Approve, s.Directory.Room(a.RoomID)) {
		a.Call, a.Preview = nil, ""
		if p.Subject != a.Requester {
			// A comment may quote the call.
			a.Comment = ""
		}
	}
	return a
}

// Refusal says why p could not approve or deny a now, or returns nil if they could.
func (s *Service) Refusal(p access.Principal, a Approval) error {
	return s.apply(p, &a, Answer{Decision: Denied}, time.Now())
}

func (s *Service) apply(p access.Principal, a *Approval, word Answer, now time.Time) error {
	r := s.Directory.Room(a.RoomID)
	if err := p.Require(access.Approve, r); err != nil {
		return err
	}
	return a.answer(word, p.Subject, p.Can(access.Configure, r), now, s.Defaults.ApprovalLifetime(r))
}

// Answer approves, denies or escalates. Of several answers that race, one wins and the others get a conflict.
func (s *Service) Answer(ctx context.Context, p access.Principal, id string, word Answer) (*Approval, error) {
	a, err := s.find(ctx, p, id)
	if err != nil {
		return nil, err
	}
	r := s.Directory.Room(a.RoomID)
	if err := p.Require(access.Approve, r); err != nil {
		return nil, err
	}
	if !slices.Contains([]Status{Approved, Denied, Escalated}, word.Decision) {
		return nil, fault.Field("decision", "Use approved, denied or escalated.")
	}
	if word.Comment, err = label.CleanComment(word.Comment); err != nil {
		return nil, err
	}
	// A person who hangs up must not leave it unknown whether they answered.
	a, err = s.change(context.WithoutCancel(ctx), a.ID, func(a *Approval) (*Change, error) {
		now := time.Now().UTC().Truncate(time.Millisecond)
		if err := s.apply(p, a, word, now); err != nil {
			return nil, err
		}
		human := &decision.Human{Outcome: string(word.Decision), By: p.Subject, At: now}
		return &Change{Human: human, Label: s.Labels.OfApproval(r, human, word.Comment), Announcement: s.announcement(a)}, nil
	})
	if err != nil {
		return nil, err
	}
	return s.present(p, a), nil
}

// change edits an approval, and passes on the announcement once that is committed.
func (s *Service) change(ctx context.Context, id uuid.UUID, edit func(*Approval) (*Change, error)) (*Approval, error) {
	var made *Change
	a, err := s.Store.ChangeApproval(ctx, id, func(a *Approval) (_ *Change, err error) {
		made, err = edit(a)
		return made, err
	})
	if err == nil && made != nil && s.Announced != nil {
		s.Announced(a.RoomID, made.Announcement)
	}
	return a, err
}

// Expire erases the calls of approvals whose time is up, and announces them. They count as denied even before it runs.
func (s *Service) Expire(ctx context.Context) error {
	overdue, err := s.Store.OverdueApprovals(ctx)
	for _, id := range overdue {
		_, failure := s.change(ctx, id, func(a *Approval) (*Change, error) {
			if !a.expire(time.Now()) {
				return nil, nil
			}
			return &Change{Announcement: s.announcement(a)}, nil
		})
		if failure != nil {
			return failure
		}
	}
	return err
}
