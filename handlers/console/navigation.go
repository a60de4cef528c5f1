package console

import (
	"log/slog"
	"strings"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/views/ui"
)

const roomRoute = "/console/rooms/:room"

// entry is a page, or a group of pages. A group leads to its own route, or else to the first page that the viewer can open.
type entry struct {
	label string
	route string
	icon  ui.Icon
	key   string
	pages []entry
	// also is a further route that counts as this page.
	also string
	// holds is what a search may find the page by, besides its label.
	holds string
}

func mainEntries() []entry {
	return []entry{
		{label: "Overview", route: "/console", icon: ui.IconHome, key: "g o"},
		{label: "Rooms", route: "/console/rooms", icon: ui.IconRoom, key: "g r"},
		{label: "Approvals", route: "/console/approvals", icon: ui.IconInbox, key: "g a"},
		{label: "Connections", icon: ui.IconPlug, key: "g c", pages: []entry{
			{label: "LLMs", route: "/console/connections/llms", holds: "models, endpoints, API keys, profiles"},
			{label: "Webhooks", route: "/console/connections/webhooks", holds: "Slack"},
		}},
		{label: "Events", icon: ui.IconZap, key: "g e", pages: []entry{
			{label: "Rules", route: "/console/events/rules"},
			{label: "Activity", route: "/console/events/activity"},
		}},
		{label: "Packs", route: "/console/packs", icon: ui.IconPackage, key: "g p"},
		{label: "Playground", route: "/console/playground", icon: ui.IconFlask, key: "g l"},
		{label: "Settings", icon: ui.IconSettings, key: "g s", pages: []entry{
			{label: "Your account", route: "/console/settings/account", holds: "password, dark and light theme"},
			{label: "Users", route: "/console/settings/users", holds: "invite, accounts"},
			{label: "Decision log", route: "/console/settings/log", holds: "retention, audit"},
			{label: "Import and export", route: "/console/settings/transfer", holds: "backup of settings, labels"},
		}},
	}
}

func roomEntries() []entry {
	return []entry{
		{label: "Overview", route: roomRoute},
		{label: "Members", route: roomRoute + "/members", holds: "people, roles"},
		{label: "Agents", route: roomRoute + "/agents", holds: "tokens, hooks, Claude Code, Codex, Gemini, Cursor"},
		{label: "Chat", route: roomRoute + "/chat", holds: "bots, keywords, policy"},
		{label: "Feed", route: roomRoute + "/feed"},
		{label: "Advanced", pages: []entry{
			{label: "Room Decisions", route: roomRoute + "/decisions", holds: "log, verdicts, modes, shadow, enforce, export"},
			{label: "Tool policy", route: roomRoute + "/tool-policy", holds: "allow, ask, deny, canaries"},
			{label: "Sessions", route: roomRoute + "/sessions", holds: "flagged, taint"},
			{label: "Calibration", route: roomRoute + "/calibration", pages: []entry{
				{label: "Collect", route: roomRoute + "/evidence", holds: "evidence, labels, challenger"},
				{label: "Review", route: roomRoute + "/review"},
				{label: "Measure", route: roomRoute + "/calibration"},
				{label: "Promote", route: roomRoute + "/calibration/thresholds", holds: "thresholds"},
			}},
		}},
		{label: "Settings", route: roomRoute + "/settings", also: roomRoute + "/history", holds: "models, name, history, delete"},
	}
}

// nearest is the longest route of the entries that path lies under. Everything lies under the two overviews, so they match only themselves.
func nearest(entries []entry, path string) (best string) {
	for _, e := range entries {
		for _, route := range []string{e.route, e.also, nearest(e.pages, path)} {
			if len(route) > len(best) && (path == route || e.label != "Overview" && strings.HasPrefix(path, route+"/")) {
				best = route
			}
		}
	}
	return best
}

// bars has a row of links for each level of the navigation, down to the current page. It leaves out what the viewer cannot open.
type bars [3][]ui.Link

func barsOf(c echo.Context, entries []entry) (rows bars) {
	here := nearest(entries, c.Path())
	for _, e := range entries {
		link := ui.Link{Label: e.label, Icon: e.icon, Key: e.key, Href: Of(c).Href(e.route)}
		below := barsOf(c, e.pages)
		if link.Href == "" && len(below[0]) > 0 {
			link.Href = below[0][0].Href
		}
		if link.Href == "" {
			continue
		}
		if link.Current = here != "" && here == nearest([]entry{e}, c.Path()); link.Current {
			copy(rows[1:], below[:])
		}
		rows[0] = append(rows[0], link)
	}
	return rows
}

// sidebar is the main entries, each with its count.
func sidebar(c echo.Context) []ui.Link {
	links := barsOf(c, mainEntries())[0]
	for i, link := range links {
		links[i].Count = count(c, link.Href)
	}
	return links
}

// Href is the URL of a route with no parameter but :room, or "" if it does not exist or the viewer cannot open it.
func (v *Visit) Href(route string) string {
	permission, exists := v.site.Pages[route]
	rest, inRoom := strings.CutPrefix(route, roomRoute)
	switch {
	case exists && inRoom && v.Room != nil && v.Can(permission):
		return ui.Path("rooms", v.Room.ID) + rest
	case exists && !inRoom && v.canSomewhere(permission):
		return route
	}
	return ""
}

func count(c echo.Context, route string) int {
	counter := Of(c).site.Counters[route]
	if counter == nil {
		return 0
	}
	n, err := counter(c.Request().Context(), Of(c))
	if err != nil {
		slog.WarnContext(c.Request().Context(), "count for the navigation", "page", route, "error", err)
	}
	return n
}

// RoomHeading heads a page of the visit's room: its name, its tabs, and the pages under Advanced.
func RoomHeading(c echo.Context) ui.Heading {
	r := Of(c).Room
	h := ui.Heading{Title: r.Name, Crumbs: []ui.Link{{Label: "Rooms", Href: ui.Path("rooms")}}}
	rows := barsOf(c, roomEntries())
	h.Tabs, h.SubTabs, h.Steps = rows[0], rows[1], rows[2]
	return h
}

// SectionHeading heads a page of Connections, Events or Settings, with the section's pages as tabs.
func SectionHeading(c echo.Context) ui.Heading {
	rows := barsOf(c, mainEntries())
	h := ui.Heading{Tabs: rows[1]}
	for _, section := range rows[0] {
		if section.Current {
			h.Title = section.Label
		}
	}
	return h
}

// RoomOptions offers the rooms in which the viewer holds a permission, for a ui.Select.
func RoomOptions(c echo.Context, permission access.Permission) []ui.Option {
	var options []ui.Option
	for _, r := range Of(c).Rooms(permission) {
		options = append(options, ui.Option{Value: r.ID, Label: r.Name})
	}
	return options
}
