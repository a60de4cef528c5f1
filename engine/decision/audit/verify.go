package audit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/google/uuid"

	"usher/engine/decision"
)

const (
	// rowKeyBytes is the part of an entry that names its row.
	rowKeyBytes = 18
	maxListed   = 1000
)

// Problem is one thing that does not match the chain.
type Problem struct {
	// Code is edited, deleted or inserted for a row, and forged_seal, missing_seal or cut_short for the chain.
	Code     string     `json:"code"`
	Decision *uuid.UUID `json:"decision"`
	Message  string     `json:"message"`
}

// Report is the outcome of a verification. A shadow score is a row of its own.
type Report struct {
	Intact bool `json:"intact"`
	// Problems holds the first thousand of ProblemCount.
	Problems     []Problem `json:"problems"`
	ProblemCount int       `json:"problemCount"`
	SealedRows   int       `json:"sealedRows"`
	// UnsealedRows came after SealedUntil. Nothing vouches for them yet.
	UnsealedRows int       `json:"unsealedRows"`
	SealedUntil  time.Time `json:"sealedUntil,omitzero"`
	// KeptFrom is set once retention has removed what came before.
	KeptFrom time.Time `json:"keptFrom,omitzero"`
	Head     string    `json:"head,omitzero"`
}

func (r *Report) add(code string, id *uuid.UUID, format string, args ...any) {
	if r.ProblemCount++; r.ProblemCount <= maxListed {
		r.Problems = append(r.Problems, Problem{code, id, fmt.Sprintf(format, args...)})
	}
}

// Verify holds the log against its seals, and the seals against each other and against heads noted earlier.
// progress hears how many seals of how many are done.
func (c *Chain) Verify(ctx context.Context, heads []string, progress func(done, total int64)) (*Report, error) {
	last, err := c.Last(ctx)
	if err != nil {
		return nil, err
	}
	report := &Report{SealedUntil: last.Until.UTC(), KeptFrom: last.KeptFrom.UTC()}
	if last.Number > 0 {
		report.Head = last.Head()
	}
	for _, head := range heads {
		if err := c.holds(ctx, head, last); errors.Is(err, errCutShort) {
			report.add("cut_short", nil, "%v", err)
		} else if err != nil {
			return nil, err
		}
	}
	for previous := (Seal{}); previous.Number < last.Number; progress(previous.Number, last.Number) {
		seals, err := c.store.SealsAfter(ctx, previous.Number, sealRows*EntryBytes)
		if err != nil {
			return nil, err
		}
		if len(seals) == 0 {
			return nil, errors.New("seals were removed during the check; run it again")
		}
		if previous, err = c.verifySeals(ctx, report, previous, seals); err != nil {
			return nil, err
		}
		report.SealedUntil = previous.Until.UTC()
	}
	if now, err := c.Last(ctx); err != nil {
		return nil, err
	} else if !now.KeptFrom.Equal(last.KeptFrom) {
		return c.Verify(ctx, heads, progress) // Retention ran meanwhile.
	}
	report.Intact = report.ProblemCount == 0
	report.UnsealedRows, err = c.store.CountLogRows(ctx, report.SealedUntil, time.Now().AddDate(100, 0, 0), math.MaxInt32)
	return report, err
}

// verifySeals checks some seals in a row, and reads the log once for each unbroken run of them. It returns the last.
func (c *Chain) verifySeals(ctx context.Context, report *Report, previous Seal, seals []Seal) (Seal, error) {
	var runs []Seal
	for _, seal := range seals {
		switch {
		case !c.genuine(seal):
			report.add("forged_seal", nil, "seal %d, up to %s, was changed or made under another secret", seal.Number, stamp(seal.Until))
			previous = seal
			continue
		case previous.Number == 0 && !seal.Since.After(report.KeptFrom):
			// It is the first of all, or the first that retention left.
		case !bytes.Equal(seal.Previous, previous.MAC):
			report.add("missing_seal", nil, "the seals before seal %d, which begins at %s, were removed or replaced", seal.Number, stamp(seal.Since))
		}
		if n := len(runs) - 1; n >= 0 && runs[n].Until.Equal(seal.Since) {
			runs[n].Until, runs[n].Entries = seal.Until, append(runs[n].Entries, seal.Entries...)
		} else {
			runs = append(runs, seal)
		}
		previous = seal
	}
	for _, run := range runs {
		present, err := c.store.LogEntries(ctx, run.Since, run.Until)
		if err != nil {
			return previous, err
		}
		report.compare(report.kept(run.Entries), report.kept(present))
	}
	return previous, nil
}

// kept leaves out the entries that retention has given up.
func (r *Report) kept(entries []byte) []byte {
	first := decision.FirstIDAt(r.KeptFrom)
	for len(entries) > 0 && bytes.Compare(entries[:len(first)], first[:]) < 0 {
		entries = entries[EntryBytes:]
	}
	return entries
}

// compare walks two sorted lists of entries side by side.
func (r *Report) compare(sealed, present []byte) {
	r.SealedRows += len(sealed) / EntryBytes
	for len(sealed) > 0 || len(present) > 0 {
		switch {
		case len(present) == 0 || len(sealed) > 0 && bytes.Compare(sealed[:rowKeyBytes], present[:rowKeyBytes]) < 0:
			r.addRow("deleted", sealed)
			sealed = sealed[EntryBytes:]
		case len(sealed) == 0 || !bytes.Equal(sealed[:rowKeyBytes], present[:rowKeyBytes]):
			r.addRow("inserted", present)
			present = present[EntryBytes:]
		default:
			if !bytes.Equal(sealed[:EntryBytes], present[:EntryBytes]) {
				r.addRow("edited", sealed)
			}
			sealed, present = sealed[EntryBytes:], present[EntryBytes:]
		}
	}
}

func (r *Report) addRow(code string, entry []byte) {
	id, noun := uuid.UUID(entry), "decision"
	if entry[rowKeyBytes-1] != 0 {
		noun = "the shadow score of decision"
	}
	r.add(code, &id, "%s %s, of %s, was %s", noun, id, stamp(decision.CreatedAt(id)), code)
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }
