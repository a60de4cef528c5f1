package room

// Origin says where a setting's value comes from.
type Origin string

// The origins, from the strongest to the weakest.
const (
	FromRoom        Origin = "room"
	FromEnvironment Origin = "environment"
	FromFile        Origin = "usher.yaml"
	FromDefault     Origin = "default"
)

// Defaults is what the server's own configuration says for every room.
type Defaults struct {
	Environment, File Decisions
	// Cascade names the profiles of a room that lists none.
	Cascade []string
	// NLPolicy is the policy text of a room that has none.
	NLPolicy string
}

// Layers is what each source says about one kind, strongest first.
type Layers [3]KindSettings

// Layers gathers a room's settings for a kind with those beneath them.
func (d *Defaults) Layers(r *Room, kind string) Layers {
	return Layers{r.Decisions.Kinds[kind], d.Environment.Kinds[kind], d.File.Kinds[kind]}
}

// ProfilesOf names the profiles that a room asks, in order.
func (d *Defaults) ProfilesOf(r *Room) []string {
	if len(r.Profiles) > 0 {
		return r.Profiles
	}
	return d.Cascade
}

// Sourced is a value in force, with where it was set.
type Sourced[T any] struct {
	Value  T
	Origin Origin
}

// Pick returns the value of the strongest layer for which field is not nil, or else fallback.
func Pick[T any](layers *Layers, fallback T, field func(*KindSettings) *T) Sourced[T] {
	for i, origin := range [...]Origin{FromRoom, FromEnvironment, FromFile} {
		if value := field(&layers[i]); value != nil {
			return Sourced[T]{*value, origin}
		}
	}
	return Sourced[T]{fallback, FromDefault}
}
