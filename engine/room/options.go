package room

import (
	"cmp"
	"strings"

	"usher/engine/fault"
)

// Options are the settings that only some kinds have. A kind lists its own by their JSON names.
type Options struct {
	ChatOptions
	ToolOptions
}

// ChatOptions are the options of the kinds that decide about messages.
type ChatOptions struct {
	// Shadow scores the floor as calibrated would, beside the mode in force.
	Shadow   *bool `json:"shadow,omitzero"`
	MaxChain *int  `json:"maxChain,omitzero"`

	Reply      *string `json:"reply,omitzero"`
	MaxTokens  *int    `json:"maxTokens,omitzero"`
	SmallModel *string `json:"smallModel,omitzero"`

	Low                *int      `json:"low,omitzero"`
	High               *int      `json:"high,omitzero"`
	BasePoints         *int      `json:"basePoints,omitzero"`
	MentionPoints      *int      `json:"mentionPoints,omitzero"`
	QuestionPoints     *int      `json:"questionPoints,omitzero"`
	UrgentPoints       *int      `json:"urgentPoints,omitzero"`
	AnnouncementPoints *int      `json:"announcementPoints,omitzero"`
	UrgentWords        *[]string `json:"urgentWords,omitzero"`

	Replacement *string `json:"replacement,omitzero"`
}

// CheckChatOptions validates the options that are set.
func (o ChatOptions) CheckChatOptions() error {
	const maxChain, maxTokens, maxPoints = 100, 1_000_000, 1000
	if o.Low != nil && o.High != nil && *o.Low >= *o.High {
		return fault.Field("low", "Use a number below high, which is %d.", *o.High)
	}
	return cmp.Or(
		checkRange("maxChain", o.MaxChain, 0, maxChain), checkRange("maxTokens", o.MaxTokens, 1, maxTokens),
		checkRange("low", o.Low, 0, maxPoints), checkRange("high", o.High, 0, maxPoints),
		checkRange("basePoints", o.BasePoints, 0, maxPoints), checkRange("mentionPoints", o.MentionPoints, 0, maxPoints),
		checkRange("questionPoints", o.QuestionPoints, 0, maxPoints), checkRange("urgentPoints", o.UrgentPoints, 0, maxPoints),
		checkRange("announcementPoints", o.AnnouncementPoints, 0, maxPoints),
		checkPhrase("reply", o.Reply), checkPhrase("smallModel", o.SmallModel), checkPhrase("replacement", o.Replacement),
		o.checkUrgentWords(),
	)
}

func (o ChatOptions) checkUrgentWords() error {
	const maxUrgentWords = 200
	if o.UrgentWords == nil {
		return nil
	}
	if len(*o.UrgentWords) > maxUrgentWords {
		return fault.Field("urgentWords", "List at most %d words.", maxUrgentWords)
	}
	for _, word := range *o.UrgentWords {
		if err := checkPhrase("urgentWords", &word); err != nil {
			return err
		}
	}
	return nil
}

func checkPhrase(field string, text *string) error {
	if text == nil {
		return nil
	}
	if strings.TrimSpace(*text) == "" {
		return fault.Field(field, "This is empty. Give some text, or leave it out.")
	}
	return fault.CheckLine(field, *text, maxPhraseLength)
}

// Unscored says what becomes of a result that the model could not check.
type Unscored string

// The values of onUnscored.
const (
	ReleaseUnscored  Unscored = "release"
	WithholdUnscored Unscored = "withhold"
)

// ToolOptions are the options of the kinds that decide about tool calls and results.
type ToolOptions struct {
	TwoKey      *bool     `json:"twoKey,omitzero"`
	AutoHandoff *bool     `json:"autoHandoff,omitzero"`
	OnUnscored  *Unscored `json:"onUnscored,omitzero"`
}

// CheckToolOptions validates the options that are set.
func (o ToolOptions) CheckToolOptions() error {
	if o.OnUnscored != nil && *o.OnUnscored != ReleaseUnscored && *o.OnUnscored != WithholdUnscored {
		return fault.Field("onUnscored", "%q is not a choice. Use release or withhold.", *o.OnUnscored)
	}
	return nil
}
