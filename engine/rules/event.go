// Package rules lets a room's admins react to events: a rule has a trigger, conditions on the event's
// fields or on a model's typed answers, and actions. An event's payload is never stored.
package rules

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// The sources of the events that Usher makes itself.
const (
	// DecisionSource, with DecisionFeature, follows each answer to a System One condition.
	DecisionSource  = "System One (LLM)"
	DecisionFeature = "decision"
	// UsherSource has the room's own decisions and approvals. Only a trigger that names it sees them.
	UsherSource = "Usher"
	// RulesSource has what rules emit in reaction to the two above. Any other emitted event keeps its source.
	RulesSource = "Rules"
)

// Limits on an event.
const (
	MaxEventBytes = 256 << 10
	maxNameLength = 128
	maxPathDepth  = 16
)

// Name says what happened. As a trigger, an empty part matches anything.
type Name struct {
	Source  string `json:"source,omitzero"`
	Feature string `json:"feature,omitzero"`
	Event   string `json:"event,omitzero"`
}

// Event is something that happened in an application.
type Event struct {
	Name
	Data jsontext.Value `json:"data,omitzero"`
}

// Post is the body of a request that sends an event.
type Post struct {
	Event
	// Game is another word for Source.
	Game string `json:"game,omitzero"`
	// DryRun evaluates the rules, with real model calls, and performs no action.
	DryRun bool `json:"dryRun,omitzero"`
}

// ParsePost reads an event that an application sent.
func ParsePost(body []byte) (post Post, err error) {
	doc, err := decode.Screen(body)
	if err != nil {
		return post, err
	}
	if err := decode.Request(doc, &post); err != nil {
		return post, err
	}
	if err := post.takeGame(post.Game); err != nil {
		return post, err
	}
	if post.Source == UsherSource {
		return post, fault.Field("source", "%q is kept for the room's own decisions and approvals. Name your application.", UsherSource)
	}
	return post, post.Check()
}

// takeGame accepts the other word for a source.
func (n *Name) takeGame(game string) error {
	if n.Source = cmp.Or(n.Source, game); game != "" && game != n.Source {
		return fault.Field("game", "This is another word for source, and differs from it. Give one of them.")
	}
	return nil
}

// Check validates an event.
func (e Event) Check() error {
	if e.Event == "" {
		return fault.Field("event", "Give the event's name, such as \"deploy_failed\".")
	}
	if len(e.Data) > MaxEventBytes {
		return fault.Field("data", "Send at most %d KiB.", MaxEventBytes>>10)
	}
	return e.checkParts()
}

func (n Name) checkParts() error {
	return cmp.Or(fault.CheckLine("source", n.Source, maxNameLength), fault.CheckLine("feature", n.Feature, maxNameLength),
		fault.CheckLine("event", n.Event, maxNameLength))
}

// triggers lists every trigger that the name fits.
func (n Name) triggers() []Name {
	either := func(part string) []string {
		if part == "" {
			return []string{""}
		}
		return []string{part, ""}
	}
	sources := either(n.Source)
	if n.Source == UsherSource {
		sources = sources[:1]
	}
	triggers := make([]Name, 0, 8)
	for _, source := range sources {
		for _, feature := range either(n.Feature) {
			for _, event := range either(n.Event) {
				triggers = append(triggers, Name{source, feature, event})
			}
		}
	}
	return triggers
}

// checkPath accepts source, feature, event, data, or a dotted path into data.
func checkPath(field, path string) error {
	switch parts := strings.Split(path, "."); {
	case path == "source" || path == "feature" || path == "event":
	case path == "":
		return fault.Field(field, "Name a part of the event: source, feature, event, data, or a path such as data.player.name.")
	case parts[0] != "data" || strings.Contains(path+".", ".."):
		return fault.Field(field, "%q is not a part of an event. Use source, feature, event, data, or a path such as data.player.name.", path)
	case len(parts) > maxPathDepth:
		return fault.Field(field, "A path has at most %d parts.", maxPathDepth)
	}
	return nil
}

func (e Event) data() jsontext.Value {
	if systemone.Absent(e.Data) {
		return jsontext.Value("{}")
	}
	return e.Data
}

// lookUp returns the value at a checked path, or nil.
func (e Event) lookUp(path string) jsontext.Value {
	switch path {
	case "source":
		return systemone.Text(e.Source)
	case "feature":
		return systemone.Text(e.Feature)
	case "event":
		return systemone.Text(e.Event)
	case "data":
		return e.data()
	}
	if found := descend(gjson.ParseBytes(e.data()), strings.Split(path, ".")[1:]); found.Exists() {
		return jsontext.Value(found.Raw)
	}
	return nil
}

// descend also finds keys that hold dots, as the name of a question may.
func descend(value gjson.Result, parts []string) gjson.Result {
	if len(parts) == 0 {
		return value
	}
	for n := 1; n <= len(parts) && value.Type == gjson.JSON; n++ {
		if child := value.Get(gjson.Escape(strings.Join(parts[:n], "."))); child.Exists() {
			if found := descend(child, parts[n:]); found.Exists() {
				return found
			}
		}
	}
	return gjson.Result{}
}
