package rules

import (
	_ "embed"

	"github.com/go-json-experiment/json"
)

//go:embed starters.json
var startersJSON []byte

// Starter is a rule to copy, with an event to try it on.
type Starter struct {
	Title  string `json:"title"`
	Sample Event  `json:"sample"`
	Rule   *Rule  `json:"rule"`
}

// Starters returns new copies of the starter rules.
func Starters() (starters []Starter) {
	if err := json.Unmarshal(startersJSON, &starters, json.RejectUnknownMembers(true)); err != nil {
		panic("rules: starters.json: " + err.Error())
	}
	return starters
}
