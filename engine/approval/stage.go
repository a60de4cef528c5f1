package approval

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/google/uuid"

	"usher/engine/access"
	"usher/engine/approval/held"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/gate"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/support/timely"
)

// The codes of the reasons that hosts act on.
const (
	Granted = "approved"
	// Postponed says that a grant stays unspent, for another try.
	Postponed = "approval_postponed"
	// NoApprover says that an approval was opened, but that nobody is likely to answer it.
	NoApprover = "no_approver"
)

// stageTimeout leaves the record a part of the time that they share.
const stageTimeout = 1500 * time.Millisecond

// ruling is what approvals make of a draft.
type ruling struct {
	// verdict replaces the draft's. A reason that comes with a changed verdict leads.
	verdict    decision.Verdict
	reasons    []decision.Reason
	approvalID string
	human      *decision.Human
}

func (r *ruling) say(code, format string, args ...any) {
	r.reasons = append(r.reasons, decision.Reason{Code: code, Message: fmt.Sprintf(format, args...)})
}

// Stage spends the grant that a request names, or opens an approval for its ask. It runs before the record is written.
func (s *Service) Stage(ctx context.Context, d *kind.Draft) {
	verdict := d.Outcome.Verdict
	spends := d.Input.ApprovalID != "" && (verdict == decision.Ask || verdict == decision.Allow)
	if opens := verdict == decision.Ask && (d.Input.Approval || d.Record.Kind == gate.ApproveToolName); !spends && !opens {
		return
	}
	// The work may outlast the wait for it, so it gets a copy.
	draft := *d
	draft.Record = new(*d.Record)
	r, err := timely.Get(ctx, stageTimeout, func(ctx context.Context) (ruling, error) {
		r := ruling{verdict: verdict}
		err := s.rule(ctx, &draft, &r)
		return r, err
	})
	if err != nil {
		slog.ErrorContext(ctx, "approval not reached", "room", d.Input.Room.ID, "decision", d.Record.ID, "error", err)
		r = ruling{verdict: decision.Ask}
		r.say("approval_unavailable", "Approvals could not be reached in time. Check Usher's database, then try again.")
	}
	if r.verdict == verdict {
		d.Outcome.Reasons = slices.Concat(d.Outcome.Reasons, r.reasons)
	} else {
		d.Outcome.Verdict, d.Outcome.Reasons = r.verdict, slices.Concat(r.reasons, d.Outcome.Reasons)
	}
	d.Record.ApprovalID, d.Record.Human = r.approvalID, r.human
}

func (s *Service) rule(ctx context.Context, d *kind.Draft, r *ruling) error {
	binding, err := bind(s.key, d)
	if err != nil {
		return err
	}
	if d.Input.ApprovalID != "" {
		if err := s.spend(ctx, d, binding, r); err != nil {
			return err
		}
	}
	if r.verdict != decision.Ask || r.approvalID != "" || decision.HasReason(r.reasons, Postponed) {
		return nil
	}
	return s.open(ctx, d, binding, r)
}

func (s *Service) spend(ctx context.Context, d *kind.Draft, binding []byte, r *ruling) error {
	// What the session has read could deny the call, so a grant waits for a call at which that is known.
	blind := decision.HasReason(d.Outcome.Reasons, gate.SessionUnavailable)
	var granted bool
	// An ID that is no UUID becomes the zero one, which names no approval.
	id, _ := uuid.Parse(d.Input.ApprovalID)
	a, err := s.Store.ChangeApproval(ctx, id, func(a *Approval) (*Change, error) {
		if granted = !blind && bytes.Equal(a.Binding, binding) && a.spend(time.Now()); !granted {
			return nil, nil
		}
		return &Change{Human: a.human(), Spender: d.Record.ID}, nil
	})
	_, unknown := fault.As(err)
	if err != nil && !unknown {
		return err
	}
	switch {
	case unknown || !bytes.Equal(a.Binding, binding):
		r.say("approval_mismatch", "The approvalId names no approval of this call. One covers a single room, requester, session, directory, tool and set of arguments.")
		return nil
	case granted:
		r.verdict, r.human = decision.Allow, a.human()
		r.say(Granted, "%s approved this call.", a.DecidedBy)
	case a.Spent:
		r.say("approval_spent", "That approval has been used. Each covers one call.")
		return nil
	case a.Expired:
		r.verdict = decision.Deny
		r.say("approval_expired", "The approval expired. Ask again without approvalId if the call is still needed.")
	case a.Status == Denied:
		r.verdict = decision.Deny
		r.say("approval_denied", "%s denied this call.", a.DecidedBy)
	case a.Status == Approved:
		r.say(Postponed, "The approval still stands. Make the same call again in a moment.")
		return nil
	default:
		// The call joins the approval, which is still open.
		r.verdict = decision.Ask
		r.say("approval_pending", "Nobody has approved this call yet.")
		return nil
	}
	r.approvalID = a.ID.String()
	return nil
}

func (s *Service) open(ctx context.Context, d *kind.Draft, binding []byte, r *ruling) error {
	in := d.Input
	attended, err := s.attended(ctx, in.Room, in.Requester)
	if err != nil {
		return err
	}
	if !attended {
		r.say(NoApprover, "Nobody in this room may approve this call: only a global admin's token can. Add a mod or an admin other than the requester.")
	}
	call, err := held.Mask(in.Body)
	if err != nil {
		return err
	}
	id := decision.NewID()
	a := &Approval{
		ID: id, RoomID: in.Room.ID, Status: Pending, Binding: binding, Call: call, Preview: decision.Text(preview(call)),
		Kind: d.Record.Kind, ToolName: decision.Text(d.Case.ToolName), Requester: in.Requester, SessionID: decision.Text(in.SessionID),
		DecisionID: d.Record.ID, Reasons: d.Outcome.Reasons,
		CreatedAt: decision.CreatedAt(id), ExpiresAt: decision.CreatedAt(id).Add(s.Defaults.ApprovalLifetime(in.Room)),
	}
	announcement := s.announcement(a)
	id, err = s.Store.OpenApproval(ctx, a, announcement)
	if errors.Is(err, ErrTooMany) {
		r.say("too_many_approvals", "This room already has %d open approvals. Answer some, or let them expire.", MaxOpen)
		return nil
	}
	if err == nil && id == a.ID && s.Announced != nil {
		s.Announced(a.RoomID, announcement)
	}
	r.approvalID = id.String()
	return err
}

// attended reports whether anyone but the requester could answer: a mod or admin of the room, or a global admin with an account.
func (s *Service) attended(ctx context.Context, r *room.Room, requester string) (bool, error) {
	if slices.ContainsFunc(r.Members, func(m room.Member) bool { return m.User != requester && access.Grants(m.Role, access.Approve) }) {
		return true, nil
	}
	return s.Store.HasAdminAccountBesides(ctx, requester)
}
