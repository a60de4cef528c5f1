// Package check runs packs that need no Go of their own: classify, route, verify, the
// other built-in checks and those that users write. All they do is said in the pack.
package check

import (
	"cmp"
	"context"
	"embed"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/check/compact"
	"usher/engine/check/spread"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/room"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// The kinds that have a command and a client method of their own.
const (
	Classify = "classify"
	Route    = "route"
	Verify   = "verify"
)

// Limits on one request.
const (
	MaxBody     = 16 << 20
	MaxText     = 4 << 20
	maxRequests = 2000
)

//go:embed packs
var packs embed.FS

// Cases holds each built-in pack's example cases, as cases/NAME.yaml.
//
//go:embed cases
var Cases embed.FS

// Names lists the built-in checks in the order that they are shown.
func Names() []string {
	return []string{Classify, Route, Verify, compact.Name, "packet", "candidates", "leastWorst", "employment", "entitlement", "screenAction", "inspection"}
}

// Lookup finds a kind as a room has set it.
type Lookup func(r *room.Room, name string) (*kind.Setup, error)

// Kinds returns the built-in checks. classify finds the pack that a request names through lookup.
func Kinds(lookup Lookup) []*kind.Kind {
	var kinds []*kind.Kind
	for _, name := range Names() {
		k := FromPack(builtIn(name))
		switch k.Name = name; name {
		case Classify:
			k.Prepare = lookup.classify
		case compact.Name:
			k.Prepare, k.NewFacts = compact.Prepare, compact.NewFacts
		}
		kinds = append(kinds, k)
	}
	return kinds
}

func builtIn(name string) *pack.Pack {
	source, _ := packs.ReadFile("packs/" + name + ".yaml") // Without one, parsing fails.
	return pack.MustParse(source)
}

// FromPack makes a kind of a pack that Fits. It runs whichever pack its Setup holds.
func FromPack(p *pack.Pack) *kind.Kind {
	return &kind.Kind{
		Name: p.Name, Title: cmp.Or(p.Title, p.Name), Summary: p.Description, Pack: p,
		Modes: kind.UsualModes(), DefaultMode: decision.Enforce, MaxBody: MaxBody, Unrecorded: decision.Ask,
		NewFacts: func() kind.Facts { return new(facts) },
		Prepare: func(_ context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
			return prepare(in, setup, p.Review)
		},
	}
}

// Fits reports why a pack cannot run as a check, or drive the check that it names.
func Fits(p *pack.Pack) error {
	drives := cmp.Or(p.Kind, p.Name)
	switch {
	case !slices.Equal(p.Verdicts, pack.UsualVerdicts()):
		return fault.Field("verdicts", "A check's verdicts are allow, ask and deny. Leave this out.")
	case len(p.Questions) == 0:
		return fault.Field("questions", "A check needs at least one question.")
	case drives == compact.Name:
		return compact.Fits(p)
	case !p.Review && slices.Contains(Names(), drives) && builtIn(drives).Review:
		return fault.Field("review", "%s can only end in human review. Keep review: true.", drives)
	}
	return nil
}

// classify runs the named pack with that pack's thresholds, in classify's own mode.
func (lookup Lookup) classify(_ context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
	var request struct {
		Pack string `json:"pack"`
	}
	if err := decode.Request(in.Body, &request); err != nil {
		return nil, err
	}
	if slices.Contains([]string{"", Classify, setup.Pack.Name, setup.Kind.Pack.Name}, request.Pack) {
		return prepare(in, setup, false)
	}
	named, err := lookup(in.Room, request.Pack)
	if err != nil {
		return nil, fault.Field("pack", "There is no pack %q. Use %s, or a name from the console's Packs page.", request.Pack, setup.Kind.Pack.Name)
	}
	if _, isCheck := named.Kind.NewFacts().(*facts); !isCheck {
		return nil, fault.Field("pack", "%s is not a pack that classify can run. Ask for it as a kind of its own.", request.Pack)
	}
	borrowed := *setup
	borrowed.Pack = named.Pack
	for i := range borrowed.Layers {
		borrowed.Layers[i].Thresholds = named.Layers[i].Thresholds
	}
	return prepare(in, &borrowed, named.Kind.Pack.Review)
}

// run is one request on its way through a pack.
type run struct {
	pack *pack.Pack
	*input
	// unscoped and scoped are what is asked about the request as a whole.
	unscoped systemone.Questions
	scoped   []scoped
	facts    facts
}

func prepare(in *kind.Input, setup *kind.Setup, review bool) (*kind.Case, error) {
	p := setup.Pack
	read, err := readInput(p, in.Body)
	if err != nil {
		return nil, err
	}
	r := &run{pack: p, input: read, facts: facts{Review: review || p.Review}}
	if err := cmp.Or(r.planDirect(), r.planLists()); err != nil {
		return nil, err
	}
	c := &kind.Case{Setup: setup, Facts: &r.facts, Reply: func(outcome kind.Outcome) jsontext.Value { return r.reply(outcome.Result) }}
	if r.facts.asks() {
		c.Consult = func(ctx context.Context, asker kind.Asker) {
			ctx, cancel := context.WithTimeout(ctx, spread.TimeLimit)
			defer cancel()
			basis := setup.Basis(true, nil)
			r.askDirect(ctx, asker, basis)
			r.askLists(ctx, asker, basis)
		}
	}
	return c, nil
}
