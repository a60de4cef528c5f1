package console

import (
	"log/slog"
	"strings"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/views/ui"
)

const roomRoute = "/console/rooms/:room"

// entry is a page, or a group that leads to the first of its pages that the viewer can open.
type entry struct {
	label string
	route string
	icon  ui.Icon
	key   string
	pages []entry
}

func mainEntries() []entry {
	return []entry{
		{label: "Overview", route: "/console", icon: ui.IconHome, key: "g o"},
		{label: "Rooms", route: "/console/rooms", icon: ui.IconRoom, key: "g r"},
		{label: "Approvals", route: "/console/approvals", icon: ui.IconInbox, key: "g a"},
		{label: "Connections", icon: ui.IconPlug, key: "g c", pages: []entry{
			{label: "LLMs", route: "/console/connections/llms"},
			{label: "Webhooks", route: "/console/connections/webhooks"},
		}},
		{label: "Events", icon: ui.IconZap, key: "g e", pages: []entry{
			{label: "Rules", route: "/console/events/rules"},
			{label: "Activity", route: "/console/events/activity"},
		}},
		{label: "Packs", route: "/console/packs", icon: ui.IconPackage, key: "g p"},
		{label: "Playground", route: "/console/playground", icon: ui.IconFlask, key: "g l"},
		{label: "Settings", icon: ui.IconSettings, key: "g s", pages: []entry{
			{label: "Your account", route: "/console/settings/account"},
			{label: "Users", route: "/console/settings/users"},
			{label: "Decision log", route: "/console/settings/log"},
			{label: "Import and export", route: "/console/settings/transfer"},
		}},
	}
}

func roomEntries() []entry {
	return []entry{
		{label: "Overview", route: roomRoute},
		{label: "Members", route: roomRoute + "/members"},
		{label: "Agents", route: roomRoute + "/agents"},
		{label: "Feed", route: roomRoute + "/feed"},
		{label: "Advanced", pages: []entry{
			{label: "Room Decisions", route: roomRoute + "/decisions"},
			{label: "Chat", route: roomRoute + "/chat"},
			{label: "Tool policy", route: roomRoute + "/tool-policy"},
			{label: "Sessions", route: roomRoute + "/sessions"},
			{label: "Evidence", route: roomRoute + "/evidence"},
			{label: "Review", route: roomRoute + "/review"},
			{label: "Calibration", route: roomRoute + "/calibration"},
			{label: "History", route: roomRoute + "/history"},
			{label: "Settings", route: roomRoute + "/settings"},
		}},
	}
}

// links turns entries into links for the pages that exist and that the viewer can open.
// It also returns the pages of the current entry, if that is a group.
func links(c echo.Context, entries []entry) (level, below []ui.Link) {
	v := Of(c)
	for _, e := range entries {
		link := ui.Link{Label: e.label, Icon: e.icon, Key: e.key}
		if pages, _ := links(c, e.pages); len(pages) > 0 {
			link.Href = pages[0].Href
			for _, page := range pages {
				if page.Current {
					link.Current, below = true, pages
				}
			}
		} else if link.Href = v.Href(e.route); link.Href != "" {
			// Everything lies below the two overviews, which are current only for themselves.
			link.Current = c.Path() == e.route || e.label != "Overview" && strings.HasPrefix(c.Path(), e.route+"/")
			link.Count = count(c, e.route)
		} else {
			continue
		}
		level = append(level, link)
	}
	return level, below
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
	if !strings.EqualFold(r.Name, r.ID) {
		h.Badge = ui.Tag(ui.Neutral, r.ID)
	}
	h.Tabs, h.SubTabs = links(c, roomEntries())
	return h
}

// SectionHeading heads a page of Connections, Events or Settings, with the section's pages as tabs.
func SectionHeading(c echo.Context) ui.Heading {
	sections, pages := links(c, mainEntries())
	h := ui.Heading{Tabs: pages}
	for _, section := range sections {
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
