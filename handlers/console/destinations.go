package console

import (
	"strings"

	"usher/engine/room"
)

// Destination is a page that a search can lead to. Holds names what is on it.
type Destination struct{ Label, Href, Holds string }

// Destinations lists every page that the viewer can open: those of the sidebar, or with a room, that room's.
func (v *Visit) Destinations(r *room.Room) []Destination {
	if r == nil {
		return v.destinations(mainEntries(), "")
	}
	inRoom := *v
	inRoom.Room = r
	return inRoom.destinations(roomEntries(), "")
}

func (v *Visit) destinations(entries []entry, group string) (links []Destination) {
	for _, e := range entries {
		if len(e.pages) > 0 {
			links = append(links, v.destinations(e.pages, strings.TrimPrefix(e.label+" › ", "Advanced › "))...)
		} else if href := v.Href(e.route); href != "" {
			links = append(links, Destination{Label: group + e.label, Href: href, Holds: e.holds})
		}
	}
	return links
}
