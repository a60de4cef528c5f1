package guard

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/go-json-experiment/json"

	"usher/engine/decision"
	"usher/engine/gate/resultcheck"
	"usher/engine/kind"
	"usher/engine/systemone"
)

const (
	keptPrefix    = "result-"
	maxKeptPieces = 1000
)

// keep saves a piece for a recheck, and reports whether it was waiting for one already.
func (g *Guard) keep(file string, piece Result) (already bool, err error) {
	switch kept := g.state.list(keptPrefix); {
	case slices.Contains(kept, file):
		return true, nil
	case len(kept) >= maxKeptPieces:
		return false, fmt.Errorf("%d are waiting already", maxKeptPieces)
	}
	return false, g.state.write(file, kind.Result(piece))
}

// worthRechecking is false for a text that the model will never take. Its session stays pending until a person clears it.
func worthRechecking(d *decision.Decision) bool {
	return Pending(d) && !decision.HasReason(d.Reasons, systemone.ExceedsBudget, systemone.InputTooLarge)
}

// learnt reports whether the session now bears the marks of having read a result. A server
// that could not record or store them has left none.
func learnt(d *decision.Decision) bool {
	return d.Recorded && !decision.HasReason(d.Reasons, resultcheck.TaintNotStored) && (d.Verdict == resultcheck.Release || detail(d).Flagged || Pending(d))
}

// recheck sends the kept results again, and reports whether the server now knows
// the worst: it has judged them all, or it holds the session pending itself.
func (g *Guard) recheck(ctx context.Context) bool {
	ctx, cancel := share(ctx, 0.4)
	defer cancel()
	ctx, cancel = context.WithTimeout(ctx, resultTimeout)
	defer cancel()
	folders := []state{g.state}
	if g.sessionID == "" {
		for _, room := range []string{g.server.Config().Room, os.Getenv("USHER_ROOM"), ""} {
			if folder := offlineState(room, ""); !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	for _, folder := range folders {
		for _, file := range folder.list(keptPrefix) {
			content, err := folder.read(file)
			if errors.Is(err, fs.ErrNotExist) {
				continue // Another process has just dealt with it.
			}
			var piece Result
			if err != nil || json.Unmarshal(content, &piece) != nil {
				return false
			}
			d, err := g.send(ctx, piece, true)
			if err != nil || !learnt(d) {
				return false
			}
			if worthRechecking(d) {
				return true
			}
			folder.remove(file)
		}
	}
	return true
}
