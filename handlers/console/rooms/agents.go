package rooms

import (
	"strconv"

	"github.com/labstack/echo/v4"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room/directory"
	"usher/handlers/console"
	view "usher/views/rooms"
	"usher/views/ui"
)

// AgentsPage lists a room's agent tokens, or tells htmx of a new token's first call.
func (h Handler) AgentsPage(c echo.Context) error {
	if console.Wants(c, view.FirstCallID) {
		return h.firstCall(c)
	}
	return h.agents(c, nil)
}

// stopPolling is the status at which htmx shows the reply and asks no more.
const stopPolling = 286

func (h Handler) firstCall(c echo.Context) error {
	r := console.Of(c).Room
	filter, err := decision.ParseFilter(c.QueryParams(), "agent")
	if err != nil {
		return err
	}
	filter.Limit = decision.MaxLimit
	records, _, err := h.Store.Decisions(c.Request().Context(), r.Key, filter)
	if err != nil {
		return err
	}
	var first *decision.Record
	for _, record := range records {
		if record.Requester == c.QueryParam("agent") {
			first = record
		}
	}
	if first != nil {
		c.Response().Status = stopPolling
	}
	return console.Fragment(c, view.FirstCall(r, h.Engine.Catalog.Setups(r), first))
}

func (h Handler) agents(c echo.Context, issued *directory.IssuedToken) (err error) {
	r := console.Of(c).Room
	page := view.AgentsPage{Heading: console.RoomHeading(c), Room: r, Tokens: h.Engine.Directory.AgentTokens(r.ID), Issued: issued, Origin: console.Origin(c)}
	page.ForChat, page.Asking = c.FormValue("for") == "chat" || c.FormValue("agent") == view.ChatServer, issued == nil && c.QueryParam("new") != ""
	if page.Panels, err = console.SlotsOf(c).Agents.Fill(c, r); err != nil {
		return err
	}
	return console.Render(c, "Agents", view.Agents(page))
}

// IssueToken makes an agent token and shows it, once.
func (h Handler) IssueToken(c echo.Context) error {
	visit := console.Of(c)
	days, err := strconv.Atoi(console.Text(c, "days"))
	if err != nil {
		return console.Reject(c, fault.Field("days", "Choose how long the token lasts."), h.AgentsPage)
	}
	issued, err := h.Engine.Directory.IssueAgentToken(c.Request().Context(), visit.Account.Username, visit.Room.ID, console.Text(c, "agent"), days)
	if err != nil {
		return console.Reject(c, err, h.AgentsPage)
	}
	return h.agents(c, &issued)
}

// RevokeToken ends an agent token at once.
func (h Handler) RevokeToken(c echo.Context) error {
	id := console.Of(c).Room.ID
	if err := h.Engine.Directory.RevokeAgentToken(c.Request().Context(), id, c.Param("token")); err != nil {
		return console.Reject(c, err, h.AgentsPage)
	}
	return console.Redirect(c, ui.Path("rooms", id, "agents"), "Token revoked.")
}
