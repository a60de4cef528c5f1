package tools

import (
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/gate/toolpolicy"
	"usher/engine/room"
	"usher/handlers/console"
	view "usher/views/tools"
)

// AddRule puts a rule after the others.
func (h Handler) AddRule(c echo.Context) error {
	return h.save(c, here(c), "Rule added.", func(s *room.Settings) error {
		rule, err := readRule(c)
		s.ToolPolicy.Rules = append(s.ToolPolicy.Rules, rule)
		return err
	})
}

// ChangeRule saves, moves or removes a rule.
func (h Handler) ChangeRule(c echo.Context) error {
	return h.save(c, here(c), "Rules saved.", func(s *room.Settings) (err error) {
		rules := s.ToolPolicy.Rules
		i, err := strconv.Atoi(c.Param("rule"))
		if err != nil || i < 0 || i >= len(rules) || view.Fingerprint(rules[i]) != c.QueryParam("was") {
			return fault.New(fault.ClassConflict, "rules_changed", "Someone changed the rules since this page was loaded. These are the current ones; try again.")
		}
		switch c.Param("change") {
		case "save":
			rules[i], err = readRule(c)
		case "remove":
			s.ToolPolicy.Rules = slices.Delete(rules, i, i+1)
		case "up":
			slices.Reverse(rules[max(i-1, 0) : i+1])
		case "down":
			slices.Reverse(rules[i:min(i+2, len(rules))])
		default:
			return fault.NotFound("change", c.Param("change"))
		}
		return err
	})
}

func readRule(c echo.Context) (toolpolicy.Rule, error) {
	rule := toolpolicy.Rule{
		Tool: console.Text(c, "tool"), Verdict: decision.Verdict(c.FormValue("verdict")), Note: console.Text(c, "note"),
		Arguments: map[string]string{},
	}
	paths, patterns := console.Values(c, "argument"), console.Values(c, "arguments")
	for i := range min(len(paths), len(patterns)) {
		path, pattern := strings.TrimSpace(paths[i]), strings.TrimSpace(patterns[i])
		if _, twice := rule.Arguments[path]; twice {
			return rule, fault.Field("argument", "%s is named twice. For either of two patterns, add a rule for each.", path)
		}
		if path+pattern != "" {
			rule.Arguments[path] = pattern
		}
	}
	err := rule.Normalise()
	return rule, err
}
