package kind

import (
	"maps"
	"slices"
	"strings"

	"usher/engine/fault"
	"usher/engine/room"
)

// Catalog holds the server's kinds and the defaults beneath every room's settings.
type Catalog struct {
	kinds    []*Kind
	defaults *room.Defaults
}

// NewCatalog lists kinds in the order that the console shows them. It refuses defaults that do not fit them.
func NewCatalog(defaults *room.Defaults, kinds ...*Kind) (*Catalog, error) {
	c := &Catalog{kinds: kinds, defaults: defaults}
	if err := c.Check(&room.Room{Settings: room.Settings{Decisions: defaults.File}}); err != nil {
		return nil, fault.Under(string(room.FromFile), err)
	}
	if err := c.Check(&room.Room{Settings: room.Settings{Decisions: defaults.Environment}}); err != nil {
		return nil, fault.Under(string(room.FromEnvironment), err)
	}
	return c, nil
}

// Defaults returns the server's own configuration.
func (c *Catalog) Defaults() *room.Defaults { return c.defaults }

// Setups returns every kind as the room has set it.
func (c *Catalog) Setups(r *room.Room) []*Setup {
	setups := make([]*Setup, len(c.kinds))
	for i, k := range c.kinds {
		setups[i] = c.setup(r, k)
	}
	return setups
}

func (c *Catalog) setup(r *room.Room, k *Kind) *Setup {
	return &Setup{Kind: k, Pack: k.Pack, Layers: c.defaults.Layers(r, k.Name), Defaults: c.defaults}
}

// Setup returns the named kind as the room has set it.
func (c *Catalog) Setup(r *room.Room, name string) (*Setup, error) {
	for _, k := range c.kinds {
		if k.Name == name {
			return c.setup(r, k), nil
		}
	}
	return nil, fault.New(fault.ClassNotFound, "unknown_kind", "%q is not a kind of decision. Use one of: %s.", name, c.names())
}

// Check validates a room's `decisions` block.
func (c *Catalog) Check(r *room.Room) error {
	for _, name := range slices.Sorted(maps.Keys(r.Decisions.Kinds)) {
		setup, err := c.Setup(r, name)
		if err != nil {
			return fault.Field("decisions."+name, "This is not a kind of decision. Use one of: %s.", c.names())
		}
		if err := setup.Check(r.Decisions.Kinds[name]); err != nil {
			return fault.Under("decisions."+name, err)
		}
	}
	return fault.Under("decisions", r.Decisions.CheckShared())
}

func (c *Catalog) names() string {
	names := make([]string, len(c.kinds))
	for i, k := range c.kinds {
		names[i] = k.Name
	}
	return strings.Join(names, ", ")
}
