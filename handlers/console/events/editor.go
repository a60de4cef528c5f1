package events

import (
	"github.com/labstack/echo/v4"

	"usher/engine/fault"
	"usher/engine/rules"
	"usher/handlers/console"
	view "usher/views/events"
)

// EditorPage shows a saved rule, a starter, a copy of a saved rule, or a blank one.
func (h Handler) EditorPage(c echo.Context) (err error) {
	rule, sample := &rules.Rule{}, rules.Event{}
	r := console.Of(c).Room
	switch name, copied := console.Param(c, "name"), c.QueryParam("copy"); {
	case name != "" || copied != "":
		if rule, err = h.Rules.Get(r, name+copied); err != nil {
			return err
		}
	default:
		for _, starter := range rules.Starters() {
			if starter.Rule.Name == c.QueryParam("starter") {
				rule, sample = starter.Rule, starter.Sample
			}
		}
	}
	page := view.EditorPage{Draft: draftOf(rule, sample)}
	if c.QueryParam("copy") != "" {
		page.Draft.Name += "-copy"
	}
	return h.editor(c, page, nil)
}

// Edit answers every button of the editor: it saves the rule, tries it, or changes the form's shape.
func (h Handler) Edit(c echo.Context) error {
	page := view.EditorPage{Draft: readDraft(c.Request().PostForm)}
	if name := console.Param(c, "name"); name != "" {
		page.Draft.Name = name
	}
	var err error
	switch do := c.FormValue("do"); do {
	case view.DoSave:
		if err = h.save(c, page.Draft); err == nil {
			return console.Redirect(c, view.RuleHref(console.Of(c).Room, page.Draft.Name), "Saved "+page.Draft.Name+".")
		}
	case view.DoTry:
		page.Tried, err = h.try(c, page.Draft)
	default:
		err = parseStep(do).apply(&page.Draft)
	}
	return h.editor(c, page, err)
}

func (h Handler) save(c echo.Context, d view.Draft) error {
	r := console.Of(c).Room
	rule, err := ruleOf(d)
	if err != nil {
		return err
	}
	if _, err := h.Rules.Get(r, d.Name); err == nil && c.Param("name") == "" {
		return fault.Field("name", "This room already has a rule with this name. Choose another.")
	}
	return h.Rules.Put(c.Request().Context(), r, rule)
}

func (h Handler) try(c echo.Context, d view.Draft) (*rules.Activity, error) {
	rule, err := ruleOf(d)
	if err != nil {
		return nil, err
	}
	sample, err := sampleOf(d)
	if err != nil {
		return nil, err
	}
	return h.Rules.Try(c.Request().Context(), console.Of(c).Room, rule, sample)
}

func (h Handler) editor(c echo.Context, page view.EditorPage, problem error) (err error) {
	page.Room, page.Saved, page.Problems = console.Of(c).Room, c.Param("name") != "", &view.Problems{}
	if f, ok := fault.As(problem); ok {
		c.Response().Status, page.Problems.Unshown = f.Class.Status(), f.Each()
	} else if problem != nil {
		return problem
	}
	if page.Setting, err = h.Rules.Setting(c.Request().Context(), page.Room); err != nil {
		return err
	}
	for i, draft := range page.Draft.Conditions {
		// A mistake further on does not hide the warning; one in the JSON itself leaves nothing to warn of.
		condition, _ := conditionOf(draft)
		page.Draft.Conditions[i].Blind = condition.StateTemplate != nil && !condition.SeesEvent()
	}
	return console.Render(c, page.Title(), view.Editor(page))
}
