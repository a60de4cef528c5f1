package decision

import (
	"encoding/binary"
	"time"

	"github.com/google/uuid"
)

const maxMillis = 1<<48 - 1

// NewID returns a UUIDv7 that is later than any other made by this process.
func NewID() uuid.UUID {
	return uuid.Must(uuid.NewV7())
}

// CreatedAt is the time that an ID fixes, to the millisecond.
func CreatedAt(id uuid.UUID) time.Time {
	return time.UnixMilli(int64(binary.BigEndian.Uint64(id[:]) >> 16)).UTC()
}

// FirstIDAt is the bound between IDs made before t and the rest.
func FirstIDAt(t time.Time) uuid.UUID {
	var id uuid.UUID
	binary.BigEndian.PutUint64(id[:], uint64(min(max(t.UnixMilli(), 0), maxMillis))<<16)
	return id
}
