package approval

import (
	"context"
	"net/url"

	"github.com/google/uuid"

	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/fault"
)

// Query selects approvals. Open ones come oldest first, and resolved ones newest first.
type Query struct {
	// Room narrows the list to one of the caller's rooms.
	Room     string
	Resolved bool
	// Cursor is the last ID of the page before.
	Cursor uuid.UUID
	Limit  int
}

// List returns a page of the approvals in the rooms where p may approve.
func (s *Service) List(ctx context.Context, p access.Principal, q Query) (*Page, error) {
	rooms := []string{q.Room}
	if q.Room == "" {
		rooms = s.roomsOf(p)
	} else if err := p.Require(access.Approve, s.Directory.Room(q.Room)); err != nil {
		return nil, err
	}
	limit := q.Limit
	q.Limit++
	approvals, err := s.Store.Approvals(ctx, rooms, q)
	if err != nil {
		return nil, err
	}
	page := &Page{Approvals: approvals}
	if len(approvals) > limit {
		page.Approvals, page.NextCursor = approvals[:limit], decision.Text(approvals[limit-1].ID.String())
	}
	for _, a := range page.Approvals {
		s.present(p, a)
	}
	return page, nil
}

// CountOpen is how many approvals are open in the rooms where p may approve.
func (s *Service) CountOpen(ctx context.Context, p access.Principal) (int, error) {
	return s.Store.CountOpenApprovals(ctx, s.roomsOf(p))
}

func (s *Service) roomsOf(p access.Principal) (ids []string) {
	for _, r := range s.Directory.Rooms(p, access.Approve) {
		ids = append(ids, r.ID)
	}
	return ids
}

// ParseQuery reads room, state, cursor and limit from a query string, and refuses anything else.
func ParseQuery(values url.Values) (Query, error) {
	for name := range values {
		if name != "room" && name != "state" && name != "cursor" && name != "limit" {
			return Query{}, fault.Field(name, "This is not a filter of approvals. Use room, state, cursor or limit.")
		}
	}
	state := values.Get("state")
	if state != "" && state != "open" && state != "resolved" {
		return Query{}, fault.Field("state", "Use open or resolved.")
	}
	paging, err := decision.ParseFilter(values, "room", "state")
	return Query{Room: values.Get("room"), Resolved: state == "resolved", Cursor: paging.Cursor, Limit: paging.Limit}, err
}
