package chat

import (
	"slices"

	"usher/engine/decision"
	"usher/engine/kind"
)

type floorFacts struct {
	Mode decision.Mode `json:"mode"`
	// Scored says that the room asks the model, in calibrated mode or in shadow beside another.
	Scored  bool `json:"scored,omitzero"`
	FromBot bool `json:"fromBot,omitzero"`
	// Mentioned has the room's bots only. HasHandle counts anybody's handle.
	Mentioned   []string `json:"mentioned,omitempty"`
	HasHandle   bool     `json:"hasHandle,omitzero"`
	HasPolicies bool     `json:"hasPolicies,omitzero"`
	Matches     []match  `json:"matches,omitempty"`
	Capped      bool     `json:"capped,omitzero"`
	// Unstored says that a cooldown or a turn of the chain could not be counted.
	Unstored bool `json:"unstored,omitzero"`

	// amended is set when the store had the last word on a cooldown or the chain.
	amended bool
}

// match is an ambient policy whose keyword is in the message.
type match struct {
	Policy  int    `json:"policy"`
	Bot     string `json:"bot,omitzero"`
	Resting bool   `json:"resting,omitzero"`
}

func (f *floorFacts) anyAwake() bool {
	return slices.ContainsFunc(f.Matches, func(m match) bool { return !m.Resting })
}

func (f *floorFacts) needsModel() bool {
	return !f.FromBot && len(f.Mentioned) == 0 && (!f.HasPolicies || f.anyAwake())
}

// Judge adds the bots that were mentioned, which no mode or answer can take away, to those that speak ambiently.
func (f *floorFacts) Judge(basis kind.Basis) kind.Outcome {
	outcome := f.judgeAmbient(basis)
	result := FloorResult{Ambient: outcome.Verdict == Speak}
	switch {
	case len(f.Mentioned) == 0:
	case f.Capped && f.Unstored:
		outcome = unstored()
	case f.Capped:
		outcome = because(Silence, "chain_capped", "Bots have mentioned each other as many times in a row as the room allows. A person's message ends the chain.")
	default:
		mention := because(Speak, "mentioned", "The message mentions a bot.")
		if result.Ambient {
			mention.Reasons = append(mention.Reasons, outcome.Reasons...)
		}
		// A bot's mention is not promised, or an outage of the log could let a chain run.
		outcome, result.Invoke = mention, slices.Clone(f.Mentioned)
		outcome.Promised = !f.FromBot
	}
	for _, m := range f.Matches {
		if result.Ambient && !m.Resting && m.Bot != "" && !slices.Contains(result.Invoke, m.Bot) {
			result.Invoke = append(result.Invoke, m.Bot)
		}
	}
	outcome.Result = kind.Result(result)
	return outcome
}

func (f *floorFacts) judgeAmbient(basis kind.Basis) kind.Outcome {
	calibrated := basis.Enforce && f.Scored
	switch {
	case f.FromBot:
		return because(Silence, "from_bot", "A bot wrote this, and only a mention lets one bot answer another.")
	case calibrated && f.needsModel():
		return judgeChoice(basis, Silence, func(choice string) kind.Outcome {
			if choice == string(Speak) {
				return because(Speak, "model_choice", "The model finds that an answer would be welcome.")
			}
			return because(Silence, "model_choice", "The model finds that no bot is needed here.")
		})
	case f.Mode == Silent && !calibrated:
		return because(Silence, "silent_mode", "In this room a bot speaks only when it is mentioned.")
	case len(f.Matches) == 0:
		return because(Silence, "no_keyword", "The message mentions no bot, and holds none of the room's keywords.")
	case !f.anyAwake() && f.Unstored:
		return unstored()
	case !f.anyAwake():
		return because(Silence, "cooldown", "The keyword that matches has just brought a bot in, and is cooling down.")
	case calibrated:
		return kind.Outcome{Verdict: Silence} // A mention has decided, so the model was not asked.
	case f.Mode == InvokeOnly && !f.HasHandle:
		return because(Silence, "no_handle", "A keyword matches, but the message has no @handle.")
	}
	return because(Speak, "keyword", "The message holds one of the room's keywords.")
}

func unstored() kind.Outcome {
	return because(Silence, "not_counted", "The cooldown or the chain of bots could not be counted, so no bot speaks. Check Usher's database.")
}
