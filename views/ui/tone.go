// Package ui is the console's kit: the page shell and the components that every page is built from.
// docs/console-kit.md is its manual.
package ui

// Tone is the meaning that a colour carries. The zero value is neutral.
type Tone string

// The tones.
const (
	Neutral Tone = ""
	Accent  Tone = "accent"
	Good    Tone = "good"
	Warn    Tone = "warn"
	Bad     Tone = "bad"
	Info    Tone = "info"
)

// Class is the CSS class that gives an element this tone.
func (t Tone) Class() string {
	if t == Neutral {
		return "tone-neutral"
	}
	return "tone-" + string(t)
}

// Icon repeats the tone as a shape, so that colour is never the only signal.
func (t Tone) Icon() Icon {
	switch t {
	case Good:
		return IconCheckCircle
	case Warn, Bad:
		return IconAlert
	case Accent:
		return IconArrowRight
	default:
		return IconInfo
	}
}

// VerdictLook gives the tone and icon of a verdict of any kind, or of a person's outcome.
func VerdictLook[V ~string](verdict V) (Tone, Icon) {
	switch verdict {
	case "allow", "ok", "release", "approved":
		return Good, IconCheck
	case "ask", "escalated":
		return Warn, IconHand
	case "warn", "redact":
		return Warn, IconAlert
	case "deny", "block", "withhold", "denied":
		return Bad, IconBan
	case "speak", "suggest":
		return Info, IconMessage
	case "push":
		return Info, IconBell
	case "small":
		return Info, IconModel
	case "large":
		return Accent, IconModel
	default:
		return Neutral, IconCircle
	}
}

func modeTone(mode string) Tone {
	switch mode {
	case "enforce", "calibrated":
		return Good
	case "warn":
		return Warn
	case "off", "silent":
		return Neutral
	default:
		return Accent
	}
}
