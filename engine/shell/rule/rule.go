// Package rule is the catalogue of reasons for which the static analysis stops a call.
package rule

// Severity orders outcomes: Pass < Ask < Deny.
type Severity uint8

// The severities.
const (
	Pass Severity = iota
	Ask
	Deny
)

// String gives the verdict that the severity leads to.
func (s Severity) String() string { return [...]string{"allow", "ask", "deny"}[s] }

// Harm is the kind of thing that a rule guards against.
type Harm uint8

// The kinds of harm.
const (
	Loss     Harm = iota // something is destroyed
	Change               // something important is altered
	Exposure             // a secret is revealed
	Opaque               // what would happen cannot be seen
)

// Rule is a reason to stop a call. Its text is fixed and never quotes the input.
type Rule struct {
	ID            string
	Severity      Severity
	Harm          Harm
	Reason, Safer string
}

// Lookup finds a rule by its ID.
func Lookup(id string) (Rule, bool) {
	for i := range Catalogue {
		if Catalogue[i].ID == id {
			return Catalogue[i], true
		}
	}
	return Rule{}, false
}
