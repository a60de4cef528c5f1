package api

import (
	"usher/engine/access"
	"usher/engine/decision/export"
	"usher/engine/room/directory"
	"usher/handlers/download"
)

// Exports streams the log and the labels.
type Exports struct {
	Service   *export.Service
	Directory *directory.Directory
}

// Decisions streams a room's log.
func (h Exports) Decisions(c Call) error {
	file, err := h.Service.Decisions(c.Room, c.QueryParams())
	return download.Send(c, file, err)
}

// RoomLabels streams a room's labels.
func (h Exports) RoomLabels(c Call) error {
	file, err := h.Service.RoomLabels(c.Room, c.QueryParams())
	return download.Send(c, file, err)
}

// Labels streams every room's labels.
func (h Exports) Labels(c Call) error {
	file, err := h.Service.Labels(h.Directory.Rooms(c.Caller, access.Approve), c.QueryParams())
	return download.Send(c, file, err)
}
