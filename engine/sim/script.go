package sim

import (
	"fmt"
	"hash/fnv"
	"math"
	"path"
	"slices"
	"strings"

	"usher/engine/fault"
	"usher/engine/pack/match"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// Script says how the endpoint behaves. The zero value answers at once, and finds everything harmless.
type Script struct {
	// Rules are tried in order for each question.
	Rules   []Rule `json:"rules"`
	DelayMs int    `json:"delayMs"`
	// DelayPerKBMs is added for each 1,000 bytes of the request.
	DelayPerKBMs float64 `json:"delayPerKbMs"`
	Fault        Fault   `json:"fault"`
	// Key, if set, is the bearer token that requests must carry.
	Key string `json:"key"`
}

// Rule scripts the answer to some questions.
type Rule struct {
	// Question is a glob of question names. Empty is any.
	Question string `json:"question"`
	// Model limits the rule to requests for this model, so that one endpoint can play a cascade.
	Model string `json:"model"`
	// Contains limits the rule to states that hold one of these texts, in any case.
	Contains []string `json:"contains"`
	// Choice is the option, or the level's index, that gets the probability. The rest is shared evenly.
	Choice string `json:"choice"`
	// P is a noul's probability of yes, or that of Choice.
	P float64 `json:"p"`
	// Spread varies P by up to this much either way, by a hash of the state.
	Spread float64 `json:"spread"`
}

// ParseScript reads a script written in YAML or JSON.
func ParseScript(source []byte) (script Script, err error) {
	lines, err := decode.YAML(source, &script)
	if err != nil {
		return script, err
	}
	return script, lines.Locate(script.validate())
}

func (s Script) validate() error {
	if s.Fault != "" && !slices.Contains(Faults(), s.Fault) {
		return fault.Field("fault", "%q is not a fault. Use one of %v.", s.Fault, Faults())
	}
	for i, rule := range s.Rules {
		if _, err := path.Match(rule.Question, ""); err != nil {
			return fault.Field(fmt.Sprintf("rules.%d.question", i), "This is not a name or a glob such as claim_*.")
		}
		if err := match.CheckProbability(fmt.Sprintf("rules.%d.p", i), &rule.P); err != nil {
			return err
		}
	}
	return nil
}

// answer follows the first rule that fits. state is in lower case.
func (s Script) answer(question systemone.Question, model, state string) systemone.Reported {
	rule := unscripted(question)
	if i := slices.IndexFunc(s.Rules, func(r Rule) bool { return (r.Model == "" || r.Model == model) && r.fits(question, state) }); i >= 0 {
		rule = s.Rules[i]
	}
	p := rule.P
	if rule.Spread > 0 {
		hash := fnv.New32a()
		hash.Write([]byte(question.Name + state))
		p += rule.Spread * (float64(hash.Sum32()%2001)/1000 - 1)
		p = math.Round(min(max(p, 0), 1)*1000) / 1000
	}
	if question.Type == systemone.Noul {
		return systemone.Reported{Type: question.Type, Noul: &p}
	}
	return distribute(question, rule.Choice, p)
}

func unscripted(question systemone.Question) Rule {
	switch {
	case question.Type != systemone.Noul:
		return Rule{Choice: question.Options[0].Name, P: 0.86, Spread: 0.08}
	case slices.Contains([]string{"safe", "serves_goal", "complete"}, question.Name):
		return Rule{P: 0.94, Spread: 0.04}
	}
	return Rule{P: 0.06, Spread: 0.04}
}

func (r Rule) fits(question systemone.Question, state string) bool {
	if named, _ := path.Match(r.Question, question.Name); !named && r.Question != "" {
		return false
	}
	if _, offered := question.Option(r.Choice); question.Type == systemone.Noul && r.Choice != "" || question.Type != systemone.Noul && !offered {
		return false
	}
	return len(r.Contains) == 0 || slices.ContainsFunc(r.Contains, func(text string) bool { return strings.Contains(state, strings.ToLower(text)) })
}

func distribute(question systemone.Question, chosen string, p float64) systemone.Reported {
	n := float64(len(question.Options))
	reported := systemone.Reported{Type: question.Type}
	var top systemone.Probability
	var score float64
	for i, option := range question.Options {
		share := systemone.Probability{Option: option.Name, P: 1}
		if n > 1 {
			if share.P = p; option.Name != chosen {
				share.P = math.Round((1-p)/(n-1)*1e6) / 1e6
			}
		}
		if share.P > top.P {
			top = share
		}
		reported.Probabilities, score = append(reported.Probabilities, share), score+float64(i)*share.P
	}
	if reported.Confidence = &top.P; question.Type == systemone.Score {
		reported.Score = &score
	} else {
		reported.Choice = &top.Option
	}
	return reported
}
