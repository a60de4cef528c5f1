package kind

import (
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"usher/engine/fault"
	"usher/engine/pack"
	"usher/engine/room"
)

// Shelf is the packs that admins have saved, at one moment.
type Shelf interface {
	// Pack returns a version by its Ref, even one that has been deleted.
	Pack(ref string) (*pack.Pack, error)
	// Pinnable lists the Refs of the versions that can drive a kind.
	Pinnable(kind string) []string
	// Checks are the kinds that exist only as a pack, each with its newest version.
	Checks() []*Kind
}

// Catalog holds the server's kinds and the defaults beneath every room's settings.
type Catalog struct {
	builtIn  []*Kind
	defaults *room.Defaults
	shelf    atomic.Pointer[Shelf]
}

// NewCatalog lists kinds in the order that the console shows them. It refuses defaults that do not fit them.
func NewCatalog(defaults *room.Defaults, kinds ...*Kind) (*Catalog, error) {
	c := &Catalog{builtIn: kinds, defaults: defaults}
	c.Stock(bareShelf{})
	if err := c.checkDefaults(defaults.File); err != nil {
		return nil, fault.Under(string(room.FromFile), err)
	}
	if err := c.checkDefaults(defaults.Environment); err != nil {
		return nil, fault.Under(string(room.FromEnvironment), err)
	}
	return c, nil
}

func (c *Catalog) checkDefaults(layer room.Decisions) error {
	if layer.Challenger != "" {
		return fault.Field("decisions.challenger", "Only a room can have a challenger. Set this in the room's settings.")
	}
	for _, name := range slices.Sorted(maps.Keys(layer.Kinds)) {
		if layer.Kinds[name].Pack != "" {
			return fault.Field("decisions."+name+".pack", "Only a room can pin a pack. Set this in the room's settings.")
		}
	}
	return c.Check(&room.Room{Settings: room.Settings{Decisions: layer}})
}

// Stock replaces the catalog's saved packs.
func (c *Catalog) Stock(shelf Shelf) { c.shelf.Store(&shelf) }

// With returns a catalog that has other saved packs, to try rooms against before those are stocked.
func (c *Catalog) With(shelf Shelf) *Catalog {
	other := &Catalog{builtIn: c.builtIn, defaults: c.defaults}
	other.Stock(shelf)
	return other
}

func (c *Catalog) saved() Shelf { return *c.shelf.Load() }

// Defaults returns the server's own configuration.
func (c *Catalog) Defaults() *room.Defaults { return c.defaults }

// BuiltIn lists the kinds that come with Usher.
func (c *Catalog) BuiltIn() []*Kind { return c.builtIn }

func (c *Catalog) kinds() []*Kind { return slices.Concat(c.builtIn, c.saved().Checks()) }

func (c *Catalog) kind(name string) *Kind {
	named := func(k *Kind) bool { return k.Name == name }
	if i := slices.IndexFunc(c.builtIn, named); i >= 0 {
		return c.builtIn[i]
	}
	checks := c.saved().Checks()
	if i := slices.IndexFunc(checks, named); i >= 0 {
		return checks[i]
	}
	return nil
}

// Pack returns the version that a decision names, whether or not any room still uses it.
func (c *Catalog) Pack(ref string) (*pack.Pack, error) {
	for _, k := range c.builtIn {
		if k.Pack.Ref() == ref {
			return k.Pack, nil
		}
	}
	return c.saved().Pack(ref)
}

// Pinnable lists the saved versions that a room can pin for a kind.
func (c *Catalog) Pinnable(kind string) []string { return c.saved().Pinnable(kind) }

// Setups returns every kind as the room has set it, for showing. Decisions go through Setup.
func (c *Catalog) Setups(r *room.Room) []*Setup {
	kinds := c.kinds()
	setups := make([]*Setup, len(kinds))
	for i, k := range kinds {
		setups[i], _ = c.setup(r, k) // A pin that is broken must not hide the page on which to mend it.
	}
	return setups
}

// SetupsAt is Setups with the version that made a decision in place of the one in force for its kind.
func (c *Catalog) SetupsAt(r *room.Room, kind, ref string) []*Setup {
	setups := c.Setups(r)
	p, err := c.Pack(ref)
	if err != nil {
		return setups
	}
	for _, setup := range setups {
		if setup.Kind.Name == kind {
			setup.Pack = p
			return setups
		}
	}
	// The check has been deleted since.
	return append(setups, &Setup{Kind: &Kind{Name: kind, Title: kind, Pack: p}, Pack: p, Defaults: c.defaults})
}

// setup returns a Setup even with an error, which then has the kind's own pack.
func (c *Catalog) setup(r *room.Room, k *Kind) (*Setup, error) {
	setup := &Setup{Kind: k, Pack: k.Pack, Layers: c.defaults.Layers(r, k.Name), Defaults: c.defaults}
	ref := setup.Pin()
	if ref == "" {
		return setup, nil
	}
	pinned, err := c.saved().Pack(ref)
	if err != nil {
		return setup, fault.New(fault.ClassConflict, "pack_unusable", "The room pins %s for %s, which cannot be used: %v Pin another version.", ref, k.Name, err)
	}
	setup.Pack = pinned
	return setup, nil
}

// Setup returns the named kind as the room has set it.
func (c *Catalog) Setup(r *room.Room, name string) (*Setup, error) {
	k := c.kind(name)
	if k == nil {
		return nil, fault.New(fault.ClassNotFound, "unknown_kind", "%q is not a kind of decision. Use one of: %s.", name, c.names())
	}
	return c.setup(r, k)
}

// Check validates a room's `decisions` block.
func (c *Catalog) Check(r *room.Room) error {
	for _, name := range slices.Sorted(maps.Keys(r.Decisions.Kinds)) {
		if err := c.CheckKind(r, name); err != nil {
			return err
		}
	}
	return fault.Under("decisions", r.Decisions.Check())
}

// CheckKind validates what a room says about one kind.
func (c *Catalog) CheckKind(r *room.Room, name string) error {
	field, settings, k := "decisions."+name, r.Decisions.Kinds[name], c.kind(name)
	if k == nil {
		return fault.Field(field, "This is not a kind of decision. Use one of: %s.", c.names())
	}
	if settings.Pack != "" {
		if offered := c.Pinnable(name); !slices.Contains(offered, settings.Pack) {
			const listed = 10
			return fault.Field(field+".pack", "%q is not a saved version of a pack for %s. Use null for the default, or one of %v.",
				settings.Pack, name, offered[:min(len(offered), listed)])
		}
	}
	setup, err := c.setup(r, k)
	if err != nil {
		return fault.Under(field+".pack", err)
	}
	return fault.Under(field, setup.Check(settings))
}

func (c *Catalog) names() string {
	var names []string
	for _, k := range c.kinds() {
		names = append(names, k.Name)
	}
	return strings.Join(names, ", ")
}

// bareShelf stands until the catalog is stocked.
type bareShelf struct{}

func (bareShelf) Pack(ref string) (*pack.Pack, error) { return nil, fault.NotFound("pack", ref) }
func (bareShelf) Pinnable(string) []string            { return nil }
func (bareShelf) Checks() []*Kind                     { return nil }
