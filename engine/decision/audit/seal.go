// Package audit makes the decision log tamper-evident, and shortens it when an admin asks for that.
//
// The log is cut into spans of time. A seal lists a digest of each row in its span, and is
// signed together with the seal before it, by a key that the database does not reveal.
package audit

import (
	"context"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"usher/engine/support/userfile"
)

const (
	// Settle is how long a span stays open. Its last row, a shadow score, can come over two minutes late.
	Settle = 3 * time.Minute
	// HeadFile, in the data directory, names the newest seal that this server made.
	HeadFile = "audit-head"

	// EntryBytes is the size of a row's entry: its ID, two bytes of its place in the decision, and a digest.
	EntryBytes = 32
	// sealRows bounds the memory that sealing and verifying take.
	sealRows = 50_000
	// quietSpan is how often a log with no new rows is sealed.
	quietSpan = time.Hour
)

// Seal covers the rows with IDs from Since up to Until.
type Seal struct {
	Number       int64
	Since, Until time.Time
	// KeptFrom is retention's checkpoint: what came before it was removed on purpose.
	KeptFrom time.Time `db:"kept_from"`
	// Entries are in the order of their IDs.
	Entries       []byte
	Previous, MAC []byte
}

// Head names the seal, and through the chain all before it.
func (s Seal) Head() string { return fmt.Sprintf("%d:%x", s.Number, s.MAC) }

// Store is the log and its seals.
type Store interface {
	// LastSeal is the zero Seal if there is none.
	LastSeal(ctx context.Context) (Seal, error)
	// SealsAfter returns the next seals in order, as many as hold about that many bytes, and at least one if there is one.
	SealsAfter(ctx context.Context, number int64, bytes int) ([]Seal, error)
	AddSeal(ctx context.Context, seal Seal) error
	// CountLogRows counts the rows of a span, up to limit.
	CountLogRows(ctx context.Context, since, until time.Time, limit int) (int, error)
	// LogEntries makes the entries of a span from the rows as they are now.
	LogEntries(ctx context.Context, since, until time.Time) ([]byte, error)

	Retention(ctx context.Context) (Retention, error)
	SaveRetention(ctx context.Context, r Retention) error
	// PartitionStart is the latest time, not after t, before which the log can be dropped.
	PartitionStart(t time.Time) time.Time
	// DropLogBefore removes older rows, with their seals, counts and inputs, and older entries of the feeds. Labels stay.
	DropLogBefore(ctx context.Context, t time.Time) error
}

// Chain seals, shortens and verifies one log.
type Chain struct {
	store    Store
	key      []byte
	headPath string
}

// New returns the chain under the root key. dataDir is this server's, which the database cannot write to.
func New(store Store, rootKey []byte, dataDir string) (*Chain, error) {
	key, err := hkdf.Key(sha256.New, rootKey, nil, "audit chain", sha256.Size)
	return &Chain{store: store, key: key, headPath: filepath.Join(dataDir, HeadFile)}, err
}

func (c *Chain) sign(s Seal) []byte {
	mac := hmac.New(sha256.New, c.key)
	for _, n := range []int64{s.Number, s.Since.UnixMicro(), s.Until.UnixMicro(), s.KeptFrom.UnixMicro(), int64(len(s.Previous))} {
		mac.Write(binary.BigEndian.AppendUint64(nil, uint64(n)))
	}
	mac.Write(s.Previous)
	mac.Write(s.Entries)
	return mac.Sum(nil)
}

func (c *Chain) genuine(s Seal) bool { return hmac.Equal(s.MAC, c.sign(s)) }

// Last returns the newest seal. A forged one has no checkpoint, so that it cannot excuse a deletion.
func (c *Chain) Last(ctx context.Context) (Seal, error) {
	last, err := c.store.LastSeal(ctx)
	if !c.genuine(last) {
		last.KeptFrom = time.Time{}
	}
	return last, err
}

// Tend seals what has settled by now, and then applies retention.
func (c *Chain) Tend(ctx context.Context, now time.Time) error {
	last, err := c.Last(ctx)
	if err != nil {
		return err
	}
	// If seals have been removed, the file keeps the evidence and is not written again.
	noted, headErr := c.NotedHead()
	if headErr == nil {
		headErr = c.holds(ctx, noted, last)
	}
	if last, err = c.sealUntil(ctx, last, now.Add(-Settle).Truncate(time.Millisecond)); err != nil {
		return err
	}
	last, err = c.retain(ctx, last, now)
	if headErr == nil && last.Head() != noted {
		headErr = userfile.Write(c.headPath, []byte(last.Head()+"\n"), userfile.Private)
	}
	return errors.Join(err, headErr)
}

func (c *Chain) sealUntil(ctx context.Context, last Seal, settled time.Time) (Seal, error) {
	for last.Until.Before(settled) {
		until, err := c.endOfSpan(ctx, last, settled)
		if err != nil {
			return last, err
		}
		entries, err := c.store.LogEntries(ctx, last.Until, until)
		if err != nil || len(entries) == 0 && until.Equal(settled) && until.Sub(last.Until) < quietSpan {
			return last, err
		}
		if last, err = c.extend(ctx, last, Seal{Until: until, KeptFrom: last.KeptFrom, Entries: entries}); err != nil {
			return last, err
		}
	}
	return last, nil
}

// endOfSpan is settled, unless that is more than a seal's worth of rows. Then it searches for a time that fills about one.
func (c *Chain) endOfSpan(ctx context.Context, last Seal, settled time.Time) (time.Time, error) {
	low, high := max(last.Until.UnixMilli(), 0), settled.UnixMilli()
	guess := high
	if len(last.Entries)/EntryBytes > sealRows/4 {
		// Under steady load a span as long as the last one fits, and spares the search.
		guess = min(high, low+max(1, last.Until.Sub(last.Since).Milliseconds()))
	}
	for until := guess; ; until = (low + high + 1) / 2 {
		rows, err := c.store.CountLogRows(ctx, last.Until, time.UnixMilli(until), sealRows+1)
		switch {
		case err != nil, high-low <= 1, rows <= sealRows && (until == high || rows > sealRows/4):
			return time.UnixMilli(until), err
		case rows > sealRows:
			high = until
		default:
			low = until
		}
	}
}

func (c *Chain) extend(ctx context.Context, last, next Seal) (Seal, error) {
	next.Number, next.Since, next.Previous = last.Number+1, last.Until, last.MAC
	next.MAC = c.sign(next)
	if err := c.store.AddSeal(ctx, next); err != nil {
		return last, err
	}
	return next, nil
}

// NotedHead is the head in the data directory, or empty.
func (c *Chain) NotedHead() (string, error) {
	text, err := os.ReadFile(c.headPath)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(text)), err
}

var errCutShort = errors.New("the audit chain was cut short or replaced")

// holds checks that a head from earlier is still part of the chain. It catches the removal of the newest seals, which leaves no gap.
func (c *Chain) holds(ctx context.Context, head string, last Seal) error {
	if head == "" || head == last.Head() {
		return nil
	}
	var number int64
	if _, err := fmt.Sscanf(head, "%d:", &number); err != nil {
		return fmt.Errorf("%q is not a head of the audit chain, which looks like 42:9f86d0…", head)
	}
	seals, err := c.store.SealsAfter(ctx, number-1, 0)
	if err != nil {
		return err
	}
	if len(seals) > 0 {
		found := seals[0]
		retired := found.Number > number && !last.KeptFrom.IsZero() && !found.Since.After(last.KeptFrom)
		if found.Head() == head || retired {
			return nil
		}
	}
	return fmt.Errorf("%w: it no longer has seal %d. If you restored or replaced the database yourself, delete %s", errCutShort, number, c.headPath)
}
