// Package approvals serves the inbox and the page of one approval.
package approvals

import (
	"context"

	"github.com/a-h/templ"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/approval"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/handlers/console"
	"usher/store"
	view "usher/views/approvals"
)

// Handler serves the pages.
type Handler struct {
	Approvals *approval.Service
	Engine    *engine.Engine
	Store     *store.Store
}

// InboxPage lists approvals.
func (h Handler) InboxPage(c echo.Context) (err error) {
	page := view.InboxPage{Here: console.Here(c), Rooms: console.RoomOptions(c, access.Approve)}
	if page.Query, err = approval.ParseQuery(c.QueryParams()); err != nil {
		return err
	}
	if page.Page, err = h.Approvals.List(c.Request().Context(), console.Of(c).Principal(), page.Query); err != nil {
		return err
	}
	if console.Wants(c, view.RowsID) {
		return console.Fragment(c, view.Rows(page))
	}
	return console.Render(c, "Approvals", view.Inbox(page))
}

// Page shows one approval, or tells htmx what has become of it.
func (h Handler) Page(c echo.Context) error {
	ctx, viewer := c.Request().Context(), console.Of(c).Principal()
	a, err := h.Approvals.Get(ctx, viewer, console.Param(c, "approval"))
	if err != nil {
		return err
	}
	if console.Wants(c, view.NewsID) {
		return console.Fragment(c, view.News(a, approval.Status(c.QueryParam("seen"))))
	}
	r := h.Engine.Directory.Room(a.RoomID)
	if err := viewer.Require(access.Approve, r); err != nil {
		return err
	}
	page := view.Page{Approval: a, Room: r, CanConfigure: viewer.Can(access.Configure, r)}
	if refusal := h.Approvals.Refusal(viewer, *a); refusal != nil {
		page.Refusal = refusal.Error()
	}
	if a.Status != approval.Pending {
		if page.Next, err = h.next(ctx, viewer, a); err != nil {
			return err
		}
	}
	records, err := h.Store.DecisionsByID(ctx, r.Key, []uuid.UUID{a.DecisionID})
	if err != nil {
		return err
	}
	if len(records) > 0 {
		page.Record, page.Kinds = records[0], h.Engine.Catalog.SetupsAt(r, a.Kind, records[0].PackVersion)
	}
	return console.Render(c, "Approval", view.Approval(page))
}

// next is another approval that the viewer can answer, or nil.
func (h Handler) next(ctx context.Context, viewer access.Principal, after *approval.Approval) (*approval.Approval, error) {
	open, err := h.Approvals.List(ctx, viewer, approval.Query{Limit: decision.DefaultLimit})
	for _, next := range open.Approvals {
		if next.ID != after.ID && h.Approvals.Refusal(viewer, *next) == nil {
			return next, nil
		}
	}
	return nil, err
}

// Answer takes the viewer's word. It stays on that approval: on the next one, a second tap would answer a call that they had not read.
func (h Handler) Answer(c echo.Context) error {
	ctx, viewer := c.Request().Context(), console.Of(c).Principal()
	word := approval.Answer{Decision: approval.Status(c.FormValue("decision")), Comment: console.Text(c, "comment")}
	answered, err := h.Approvals.Answer(ctx, viewer, console.Param(c, "approval"), word)
	if err != nil {
		return console.Reject(c, err, h.Page)
	}
	return console.Redirect(c, view.Href(answered), "")
}

// Count is the number beside Approvals in the navigation.
func (h Handler) Count(ctx context.Context, v *console.Visit) (int, error) {
	return h.Approvals.CountOpen(ctx, v.Principal())
}

// Waiting fills the Overview's slot.
func (h Handler) Waiting(c echo.Context, _ []*room.Room) (templ.Component, error) {
	count, err := h.Count(c.Request().Context(), console.Of(c))
	if err != nil || count == 0 {
		return nil, err
	}
	return view.Waiting(count), nil
}

// Link fills the slot on the page of a decision that has an approval.
func (h Handler) Link(c echo.Context, record *decision.Record) (templ.Component, error) {
	visit := console.Of(c)
	if record.ApprovalID == "" || !visit.Can(access.Approve) {
		return nil, nil
	}
	a, err := h.Approvals.Get(c.Request().Context(), visit.Principal(), record.ApprovalID)
	if _, gone := fault.As(err); gone {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return view.Link(a), nil
}
