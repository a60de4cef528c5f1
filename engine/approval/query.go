package approval

import (
	"net/url"

	"usher/engine/decision"
	"usher/engine/fault"
)

// ParseQuery reads room, state, cursor and limit from a query string, and refuses anything else.
func ParseQuery(values url.Values) (Query, error) {
	for name := range values {
		if name != "room" && name != "state" && name != "cursor" && name != "limit" {
			return Query{}, fault.Field(name, "This is not a filter of approvals. Use room, state, cursor or limit.")
		}
	}
	state := values.Get("state")
	if state != "" && state != "open" && state != "resolved" {
		return Query{}, fault.Field("state", "Use open or resolved.")
	}
	paging, err := decision.ParseFilter(values, "room", "state")
	return Query{Room: values.Get("room"), Resolved: state == "resolved", Cursor: paging.Cursor, Limit: paging.Limit}, err
}
