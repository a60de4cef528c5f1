package chat

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/text/words"
)

//go:embed notify.yaml
var notifyPack []byte

// NotifyResult is the result of notifyTriage.
type NotifyResult struct {
	Priority float64 `json:"priority"`
	// Level is low, normal or high.
	Level string `json:"level"`
	// Mentioned has every handle in the reply. The record keeps only the room's bots and members.
	Mentioned []string `json:"mentioned"`
}

func notify() messageKind {
	return messageKind{prepare: prepareNotify, assumed: User, Kind: &kind.Kind{
		Name:        NotifyTriage,
		Title:       "Notifications",
		Summary:     "Skips the push for a message of low priority. A mention always pushes.",
		Pack:        pack.MustParse(notifyPack),
		Modes:       kind.UsualModes(),
		DefaultMode: decision.Shadow,
		Options: []string{
			Low.Name, High.Name, BasePoints.Name, MentionPoints.Name, QuestionPoints.Name,
			UrgentPoints.Name, AnnouncementPoints.Name, UrgentWords.Name,
		},
		Unrecorded: Push,
		NewFacts:   func() kind.Facts { return new(notifyFacts) },
	}}
}

type notifyFacts struct {
	NotifyResult
	// Mention counts anybody's handle.
	Mention bool `json:"mention,omitzero"`
}

func prepareNotify(m *message, setup *kind.Setup) *kind.Case {
	f := &notifyFacts{NotifyResult{m.priority(setup), "normal", m.mentions.known}, len(m.mentions.all) > 0}
	switch {
	case f.Priority >= float64(High.Of(setup).Value):
		f.Level = "high"
	case f.Priority <= float64(Low.Of(setup).Value):
		f.Level = "low"
	}
	return &kind.Case{Setup: setup, Facts: f, Reply: func(kind.Outcome) jsontext.Value {
		return kind.Result(NotifyResult{f.Priority, f.Level, m.mentions.all})
	}}
}

func (m *message) priority(setup *kind.Setup) float64 {
	if m.Priority != nil {
		return *m.Priority
	}
	points := BasePoints.Of(setup).Value
	add := func(option Option[int], applies bool) {
		if applies {
			points += option.Of(setup).Value
		}
	}
	add(MentionPoints, len(m.mentions.all) > 0)
	add(QuestionPoints, m.question)
	add(UrgentPoints, slices.ContainsFunc(UrgentWords.Of(setup).Value, func(word string) bool {
		return words.Has(m.folded(), words.Fold(strings.TrimSpace(word)))
	}))
	add(AnnouncementPoints, m.mentions.everyone || words.Has(m.folded(), "announcement"))
	return float64(points)
}

func (f *notifyFacts) Judge(basis kind.Basis) kind.Outcome {
	var outcome kind.Outcome
	switch {
	case f.Mention:
		outcome = because(Push, "mentioned", "A mention always pushes.")
	case f.Level != "low":
		outcome = because(Push, "priority", "The message's priority is "+f.Level+".")
	case basis.Enforce:
		outcome = because(Skip, "low_priority", "The message's priority is low, and it mentions nobody.")
	default:
		outcome = because(Push, "not_enforced", "The message's priority is low, but triage is not enforced.")
	}
	if outcome.Result = kind.Result(f.NotifyResult); basis.Enforce {
		outcome.Choice = string(outcome.Verdict)
	}
	return outcome
}
