package chat

import (
	"slices"
	"strconv"
	"strings"

	"usher/engine/chat"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
)

const switchedOn = "on"

// Control is one option of a kind, as a form shows it.
type Control struct {
	Name, Label string
	// Type is number, text, list or switch.
	Type string
	room.Sourced[string]
	// Set puts what was typed in a room's own settings. Empty text returns the option to what it inherits.
	Set func(settings *room.KindSettings, text string) error
}

// Controls lists the options of a kind that decides about messages.
func Controls(setup *kind.Setup) []Control {
	number := func(o chat.Option[int], label string) Control {
		return control(setup, o, label, "number", strconv.Itoa, strconv.Atoi)
	}
	text := func(o chat.Option[string], label string) Control {
		return control(setup, o, label, "text", strings.Clone, func(text string) (string, error) { return text, nil })
	}
	switch setup.Kind.Name {
	case chat.ShouldRespond:
		return []Control{
			control(setup, chat.FloorShadow, "Score in shadow beside this mode", "switch", strconv.FormatBool, strconv.ParseBool),
			number(chat.MaxChain, "Bots invoking bots, in a row"),
		}
	case chat.RouteModel:
		return []Control{text(chat.SkipReply, "Reply on skip"), text(chat.SmallModel, "Small model"), number(chat.MaxTokens, "Token cap on small")}
	case chat.NotifyTriage:
		return []Control{
			number(chat.Low, "Low up to"), number(chat.High, "High from"), number(chat.BasePoints, "Points to start with"),
			number(chat.MentionPoints, "For a mention"), number(chat.QuestionPoints, "For a question"),
			number(chat.UrgentPoints, "For an urgent word"), number(chat.AnnouncementPoints, "For an announcement"),
			control(setup, chat.UrgentWords, "Urgent words", "list", func(words []string) string { return strings.Join(words, ", ") }, splitList),
		}
	case chat.NLPolicy:
		return []Control{text(chat.Replacement, "Replacement for blocked text")}
	}
	return nil
}

func control[T any](setup *kind.Setup, o chat.Option[T], label, typ string, format func(T) string, parse func(string) (T, error)) Control {
	current := o.Of(setup)
	c := Control{Name: o.Name, Label: label, Type: typ, Sourced: room.Sourced[string]{Value: format(current.Value), Origin: current.Origin}}
	c.Set = func(settings *room.KindSettings, text string) error {
		if typ == "switch" {
			text = strconv.FormatBool(text == switchedOn)
		}
		switch value, err := parse(text); {
		case text == "":
			*o.Field(settings) = nil
		case err != nil:
			return fault.Field(o.Name, "Use a whole number.")
		case format(value) != c.Value: // What is unchanged goes on following the server's defaults.
			*o.Field(settings) = &value
		}
		return nil
	}
	return c
}

func splitList(text string) (items []string, _ error) {
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;\n，、،", r) }) {
		if item = strings.TrimSpace(item); item != "" && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items, nil
}
