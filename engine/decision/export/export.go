// Package export streams the decision log and the labels as CSV or JSON lines, in flat memory.
package export

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"usher/engine/calibrate/label"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/support/quota"
)

const (
	// One export holds two batches of rows and the text of one.
	exportBytes = 3 * batchBytes
	maxExports  = 8
)

// BrokenOff ends an export that is not whole. Its quote is never closed, so it is neither CSV nor JSON.
const BrokenOff = "\n\"THIS EXPORT BROKE OFF AND IS NOT WHOLE. Export again.\n"

// Store reads what is exported. No call holds a connection once it has returned.
type Store interface {
	kind.Log
	// ReadLog adds to batch the newest decisions that f selects, from at most limit rows of the log, until it is full.
	// It returns the cursor from which to go on, or uuid.Nil at the end.
	ReadLog(ctx context.Context, roomKey int64, f decision.Filter, limit int, batch *Batch) (uuid.UUID, error)
	ReadLabels(ctx context.Context, query LabelQuery) ([]Labelled, error)
}

// Service is safe for concurrent use.
type Service struct {
	store   Store
	labels  *label.Service
	catalog *kind.Catalog
	memory  *quota.Quota
}

// New returns a service.
func New(store Store, labels *label.Service, catalog *kind.Catalog) *Service {
	return &Service{store: store, labels: labels, catalog: catalog, memory: quota.New(maxExports * exportBytes)}
}

// File is an export that is ready to be written.
type File struct {
	Name   string
	Format Format
	// Write writes nothing until the first rows have been read, so most failures come before the first byte.
	Write func(context.Context, io.Writer) error
}

// file names an export, and has it take its owner's share of memory while it is written.
func (s *Service) file(owner, what string, format Format, write func(context.Context, io.Writer) error) File {
	name := fmt.Sprintf("%s-%s-%s.%s", owner, what, time.Now().UTC().Format(time.DateOnly), format)
	return File{Name: name, Format: format, Write: func(ctx context.Context, to io.Writer) error {
		if !s.memory.Take(owner, exportBytes) {
			return fault.New(fault.ClassBusy, "too_many_exports", "Too many exports are under way. Try again when one has finished.")
		}
		defer s.memory.Return(owner, exportBytes)
		return write(ctx, to)
	}}
}

// Format is a kind of file, by its extension.
type Format string

// The formats.
const (
	CSV   Format = "csv"
	JSONL Format = "jsonl"
)

func parseFormat(query url.Values) (Format, error) {
	switch format := Format(strings.ToLower(query.Get("format"))); format {
	case CSV, JSONL:
		return format, nil
	case "":
		return JSONL, nil
	}
	return "", fault.Field("format", "Use csv or jsonl.")
}

// MediaType is the format's Content-Type.
func (f Format) MediaType() string {
	if f == CSV {
		return "text/csv; charset=utf-8"
	}
	return "application/x-ndjson"
}
