package kind

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/fault"
)

// Log finds a room's newest decisions that a filter selects.
type Log interface {
	DecisionIDs(ctx context.Context, roomKey int64, f decision.Filter, limit int) ([]uuid.UUID, error)
}

// CheckFilter refuses a kind, verdict or mode that no decision could have, where an empty page would hide the slip.
// One that has left the catalog passes for as long as the room's log holds it.
func (c *Catalog) CheckFilter(ctx context.Context, log Log, roomKey int64, f decision.Filter) error {
	known := map[string][]string{}
	for _, k := range c.kinds() {
		known["kind"] = append(known["kind"], k.Name)
		for _, verdict := range k.Pack.Verdicts {
			known["verdict"] = append(known["verdict"], string(verdict))
		}
		for _, mode := range k.Modes {
			known["mode"] = append(known["mode"], string(mode))
		}
	}
	for _, field := range []struct {
		name, value string
		alone       decision.Filter
	}{
		{"kind", f.Kind, decision.Filter{Kind: f.Kind}},
		{"verdict", string(f.Verdict), decision.Filter{Verdict: f.Verdict}},
		{"mode", string(f.Mode), decision.Filter{Mode: f.Mode}},
	} {
		if field.value == "" || slices.Contains(known[field.name], field.value) {
			continue
		}
		logged, err := log.DecisionIDs(ctx, roomKey, field.alone, 1)
		if err != nil {
			return err
		}
		if len(logged) == 0 {
			choices := slices.Compact(slices.Sorted(slices.Values(known[field.name])))
			return fault.Field(field.name, "%q is not a %s. Use one of: %s.", field.value, field.name, strings.Join(choices, ", "))
		}
	}
	return nil
}
