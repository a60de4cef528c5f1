package decision

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"usher/engine/fault"
)

// Page sizes of the log.
const (
	DefaultLimit = 50
	MaxLimit     = 200
)

// Filter selects decisions from one room's log. Zero fields select everything.
type Filter struct {
	Kind    string
	Verdict Verdict
	Mode    Mode
	// Model matches the configured model or the version that answered.
	Model   string
	Outcome string
	Session string
	// Differs keeps the decisions that enforce would have answered otherwise.
	Differs bool
	// Since is inclusive and Until exclusive.
	Since, Until time.Time
	// Cursor is the last ID of the page before.
	Cursor uuid.UUID
	// After keeps the decisions made since the one with this ID.
	After uuid.UUID
	Limit int
}

// ParseFilter reads a filter from a query string. A parameter that is neither a filter
// nor among others is refused, because ignoring it would return the wrong rows.
func ParseFilter(query url.Values, others ...string) (Filter, error) {
	f := Filter{Limit: DefaultLimit}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		value := query.Get(name)
		switch {
		case value == "" || slices.Contains(others, name):
		case len(query[name]) > 1, strings.Contains(value, ",") && name != "sessionId" && name != "model":
			return f, fault.Field(name, "Give this filter one value.")
		case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
			return f, fault.Field(name, "Use UTF-8 text with no NUL character.")
		default:
			if err := f.set(name, value); err != nil {
				return f, err
			}
		}
	}
	return f, nil
}

func (f *Filter) set(name, value string) (err error) {
	switch name {
	case "kind":
		f.Kind = value
	case "verdict":
		f.Verdict = Verdict(value)
	case "mode":
		f.Mode = Mode(value)
	case "model":
		f.Model = value
	case "outcome":
		if f.Outcome = value; !slices.Contains([]string{Approved, Denied, Escalated}, value) {
			return fault.Field(name, "%q is not an outcome. Use approved, denied or escalated.", value)
		}
	case "sessionId":
		f.Session = value
	case "differs":
		f.Differs, err = fault.ParseBool(name, value)
	case "since":
		f.Since, err = parseTime(name, value)
	case "until":
		f.Until, err = parseTime(name, value)
	case "cursor":
		if f.Cursor, err = uuid.Parse(value); err != nil {
			return fault.Field(name, "Pass the nextCursor of the page before, unchanged.")
		}
	case "after":
		if f.After, err = uuid.Parse(value); err != nil {
			return fault.Field(name, "Pass the ID of a decision.")
		}
	case "limit":
		if f.Limit, err = strconv.Atoi(value); err != nil || f.Limit < 1 {
			return fault.Field(name, "Use a whole number from 1 to %d.", MaxLimit)
		}
		f.Limit = min(f.Limit, MaxLimit)
	default:
		return fault.Field(name, "This is not a filter. Use kind, verdict, mode, model, outcome, sessionId, differs, since, until, after, cursor or limit.")
	}
	return err
}

// parseTime also takes what a date or datetime-local form field sends, as UTC.
func parseTime(name, value string) (time.Time, error) {
	// An offset's plus sign arrives as a space when a URL is typed by hand.
	value = strings.Replace(value, " ", "+", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.Parse(layout, value); err == nil {
			return t, nil
		}
	}
	for suffix, unit := range map[string]time.Duration{"m": time.Minute, "h": time.Hour, "d": 24 * time.Hour} {
		digits, found := strings.CutSuffix(value, suffix)
		if count, err := strconv.ParseUint(digits, 10, 16); found && err == nil {
			return time.Now().Add(-time.Duration(count) * unit), nil
		}
	}
	return time.Time{}, fault.Field(name, "Use a time such as 2027-01-31T09:00:00Z, a date such as 2027-01-31, or how long ago, such as 7d, 12h or 30m.")
}

// Count is how many decisions of one sort were made in one period.
type Count struct {
	Period  time.Time `db:"period"`
	Kind    string    `db:"kind"`
	Mode    Mode      `db:"mode"`
	Verdict Verdict   `db:"verdict"`
	// Would is what enforce would have answered instead, if it differs.
	Would        Verdict `db:"would"`
	Model        string  `db:"model"`
	ModelVersion string  `db:"model_version"`
	// Late counts shadow scores. Their decisions are counted too, with no model, so
	// leave Late counts out of totals and verdicts, and keep them for Model and Would.
	Late  bool  `db:"late"`
	Count int64 `db:"count"`
}
