package approval

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"github.com/google/uuid"

	"usher/engine/approval/held"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/rules/webhook"
)

// announced is all that a webhook says of an approval: never the call, nor a comment on it.
type announced struct {
	ID         uuid.UUID     `json:"id"`
	RoomID     string        `json:"roomId"`
	Status     Status        `json:"status"`
	Kind       string        `json:"kind"`
	ToolName   decision.Text `json:"toolName"`
	Requester  string        `json:"requester"`
	DecisionID uuid.UUID     `json:"decisionId"`
	DecidedBy  decision.Text `json:"decidedBy"`
	ExpiresAt  time.Time     `json:"expiresAt"`
}

func (s *Service) link(a *Approval) string {
	return Link(s.PublicURL, a.ID.String())
}

// Link is where a person answers an approval, on the server at origin.
func Link(origin, id string) string { return origin + "/console/approvals/" + url.PathEscape(id) }

// Subject names what is asked for: the tool, or the kind of a request that is no tool call.
func (a *Approval) Subject() string { return cmp.Or(string(a.ToolName), a.Kind) }

// announcement describes the state that a has just reached.
func (s *Service) announcement(a *Approval) *webhook.Message {
	event, news := string(a.Status), fmt.Sprintf("was %s by %s", a.Status, a.DecidedBy)
	switch {
	case a.Expired:
		event, news = "expired", "has expired"
	case a.Status == Pending:
		event, news = "requested", "needs approval"
	case a.Status == Escalated:
		news = fmt.Sprintf("was escalated by %s, and needs an admin", a.EscalatedBy)
	}
	return &webhook.Message{
		Type: "approval." + event, Timestamp: time.Now().UTC(), URL: s.link(a),
		Text: held.Visible(fmt.Sprintf("%s from %s in %s %s.", a.Subject(), a.Requester, a.RoomID, news)),
		Data: kind.Result(announced{a.ID, a.RoomID, a.Status, a.Kind, a.ToolName, a.Requester, a.DecisionID, a.DecidedBy, a.ExpiresAt}),
	}
}
