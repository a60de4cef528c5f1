// Package pack holds the data half of a kind of decision: its questions, thresholds
// and rules, written in YAML, and the pure policy that applies them to answers.
package pack

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/pack/match"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// Pack is one version of a kind's questions and policy. It never changes once parsed.
type Pack struct {
	Name        string `json:"name"`
	Version     int    `json:"version"`
	Description string `json:"description"`
	// Kind names the built-in kind that the pack drives, where that is not the pack's own name.
	// A pack that drives none is a check of its own.
	Kind string `json:"kind"`
	// Verdicts run from the most permissive, which stands when no rule fires, to the most cautious.
	Verdicts   []decision.Verdict  `json:"verdicts"`
	Questions  systemone.Questions `json:"questions"`
	Thresholds []Threshold         `json:"thresholds"`
	Rules      []Rule              `json:"rules"`
	Eases      []Ease              `json:"eases"`
	Cases      []Case              `json:"cases"`

	Check

	source   []byte
	lines    decode.Lines
	defaults Thresholds
	ref      string
}

// Case is an example request with the verdict that it should get.
type Case struct {
	Name    string           `json:"name"`
	Request jsontext.Value   `json:"request"`
	Verdict decision.Verdict `json:"verdict"`
	// Choice, if given, must be the decision's choice too: a destination, say, where the verdict says little.
	Choice string `json:"choice,omitzero"`
	// Room holds the settings that the case needs, such as bots or a policy, as PUT /rooms/:id takes them.
	Room jsontext.Value `json:"room,omitzero"`
}

// Threshold is a probability that rooms can change.
type Threshold struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Default *float64 `json:"default"`
}

// Thresholds gives each threshold of a pack its value. It is shared, and must not be changed.
type Thresholds map[string]float64

// Condition is a match that may take its number from a threshold.
type Condition struct {
	match.Match
	Threshold string `json:"threshold,omitzero"`
}

// Rule raises the verdict to the most cautious one whose conditions all pass.
type Rule struct {
	Code    string                           `json:"code"`
	Message string                           `json:"message"`
	When    map[decision.Verdict][]Condition `json:"when"`
	// Firm puts the rule beyond every ease.
	Firm bool `json:"firm,omitzero"`
}

// Ease lowers the verdicts of rules that are not firm. Eases do not add up: each
// applies to a rule's own verdict, and the one that goes furthest stands.
type Ease struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Needs names a fact that code must have established.
	Needs  string                                `json:"needs,omitzero"`
	When   []Condition                           `json:"when"`
	Lowers map[decision.Verdict]decision.Verdict `json:"lowers"`
}

// UsualVerdicts are those of a pack that lists none.
func UsualVerdicts() []decision.Verdict {
	return []decision.Verdict{decision.Allow, decision.Ask, decision.Deny}
}

// Parse reads and validates a pack. Its errors name their line.
func Parse(source []byte) (*Pack, error) {
	p := &Pack{Version: 1, Verdicts: UsualVerdicts(), source: source}
	written := struct {
		*Pack
		Questions jsontext.Value `json:"questions"`
	}{Pack: p}
	lines, err := decode.YAML(source, &written)
	if err != nil {
		return nil, err
	}
	if err := p.readQuestions(written.Questions); err != nil {
		return nil, lines.Locate(fault.Under("questions", err))
	}
	if err := p.validate(); err != nil {
		return nil, lines.Locate(err)
	}
	p.lines = lines
	return p.Numbered(p.Version), nil
}

// MustParse is Parse for the packs that are built in.
func MustParse(source []byte) *Pack {
	p, err := Parse(source)
	if err != nil {
		panic("built-in pack: " + err.Error())
	}
	return p
}

// Ref names this version, as in "gate@1".
func (p *Pack) Ref() string { return p.ref }

// Defaults gives the thresholds as the pack sets them.
func (p *Pack) Defaults() Thresholds { return p.defaults }

// Source is the YAML that the pack was read from. It must not be changed.
func (p *Pack) Source() []byte { return p.source }

// Numbered returns the pack as the given version, whatever its source says.
func (p Pack) Numbered(version int) *Pack {
	p.Version, p.ref = version, p.Name+"@"+strconv.Itoa(version)
	return &p
}

// Locate adds to a fault about one of the pack's fields the line of that field.
func (p *Pack) Locate(err error) error { return p.lines.Locate(err) }
