package approval

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/approval/held"
	"usher/engine/kind"
)

const previewLength = 160

// bound is all that an approval covers.
type bound struct {
	Room      int64
	Requester string
	Session   string
	Tool, Cwd string
	// Kind is set where the request is no tool call, and Arguments is then the whole of it.
	Kind      string
	Arguments jsontext.Value
}

// bind hashes a request under a key that the database does not hold, so that a dump cannot confirm a guess at the arguments.
func bind(key []byte, d *kind.Draft) ([]byte, error) {
	b := bound{Room: d.Input.Room.Key, Requester: d.Input.Requester, Session: d.Input.Session(), Tool: d.Case.ToolName}
	var err error
	if b.Tool == "" {
		b.Kind = d.Record.Kind
		b.Arguments, err = held.WithoutEnvelope(d.Input.Body)
	} else {
		var call struct {
			Input jsontext.Value `json:"input"`
			Cwd   string         `json:"cwd"`
		}
		err = json.Unmarshal(d.Input.Body, &call)
		b.Arguments, b.Cwd = call.Input, call.Cwd
	}
	if err == nil {
		// Numbers stay as written: rounding them to floats would give two large IDs one hash.
		err = b.Arguments.Canonicalize(jsontext.CanonicalizeRawInts(false), jsontext.CanonicalizeRawFloats(false))
	}
	mac := hmac.New(sha256.New, key)
	if err != nil || json.MarshalWrite(mac, b) != nil {
		// The parser's own message could quote the input.
		return nil, fmt.Errorf("the request of decision %s has no canonical form", d.Record.ID)
	}
	return mac.Sum(nil), nil
}

// preview gives the first words of a masked call, on one line.
func preview(call jsontext.Value) string {
	var line []rune
	arguments, _ := held.Fields(call)
	for _, field := range arguments {
		for word := range strings.FieldsSeq(field.Text) {
			for _, r := range word + " " {
				if len(line) == previewLength {
					return string(line) + "…"
				}
				line = append(line, r)
			}
		}
	}
	return strings.TrimSpace(string(line))
}
