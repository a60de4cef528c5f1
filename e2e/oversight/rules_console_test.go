package oversight

import (
	"net/http"
	"strings"
	"testing"

	"github.com/playwright-community/playwright-go"

	"usher/e2e/harness"
	"usher/engine/sim"
)

// ruleEditor waits for the server to redraw the form after each change.
type ruleEditor struct{ *harness.Page }

func (e ruleEditor) settle() { e.Must(e.Expect(e.Locator(".htmx-request")).ToHaveCount(0)) }

func (e ruleEditor) press(button string) {
	e.Submit(button)
	e.settle()
}

// in is the control with this label in a part of the form, such as "Question 1".
func (e ruleEditor) in(part, label string) playwright.Locator {
	group := e.GetByRole(*playwright.AriaRoleGroup, playwright.PageGetByRoleOptions{Name: part})
	return group.GetByLabel(label, playwright.LocatorGetByLabelOptions{Exact: new(true)})
}

func (e ruleEditor) write(part, label, text string) {
	e.Must(e.in(part, label).Fill(text))
	e.Must(e.in(part, label).Blur())
	e.settle()
}

func (e ruleEditor) choose(part, label, option string) {
	_, err := e.in(part, label).SelectOption(playwright.SelectOptionValues{Labels: &[]string{option}})
	e.Must(err)
	e.settle()
}

func TestARuleBuiltWithTheFormAloneFires(t *testing.T) {
	a := startArena(t)
	a.model.SetScript(sim.Script{Rules: []sim.Rule{{Question: "topic", Choice: "outage", P: 0.9}, {Question: "angry", P: 0.7}}})
	hooks := startReceiver(t, http.StatusBadGateway)
	a.Admin().Put("/webhooks/pager", `{"url": "`+hooks.URL+`"}`).OK()
	e := ruleEditor{a.SetUpOwner(a.NewPage())}
	e.Follow("Events")
	e.Audit("rules-empty")
	e.Follow("New rule")
	e.Enter("Source", "helpdesk")
	e.press("Test a field")
	e.write("Condition 1", "Path", "data.seats")
	e.choose("Condition 1", "Test", "is at least")
	e.write("Condition 1", "Against", "10")

	e.press("Ask a model")
	e.press("Choice")
	e.write("Question 1", "Name", "topic")
	e.write("Question 1", "What to ask", "What is it about?")
	e.write("Question 1", "Option 1", "billing")
	e.write("Question 1", "Option 2", "outage")
	e.press("Yes or no")
	e.write("Question 2", "Name", "angry")
	e.Must(e.Expect(e.in("Match 2", "Answer")).ToHaveValue("true"))
	e.choose("Match 1", "Question", "angry")
	e.Must(e.Expect(e.in("Match 1", "Answer").Locator("option")).ToHaveText([]string{"Yes", "No"}))
	e.choose("Match 1", "Question", "topic")
	e.Must(e.Expect(e.in("Match 1", "Operator").Locator("option")).ToHaveText([]string{"is", "is not", "contains", "is anything"}))
	e.Must(e.Expect(e.in("Match 1", "Probability of").Locator("option")).ToHaveText([]string{"Not tested", "billing", "outage"}))
	e.choose("Match 1", "Answer", "outage")
	e.press("Remove match 2")
	e.press("Match an answer")
	e.choose("Match 2", "Operator", "P(yes) is at least")
	e.write("Match 2", "Number", "0.75")

	e.press("Write to the feed")
	e.See("this text is, with whatever its placeholders put in it")
	e.write("Action 1", "Text", "Outage for {{data.seats}} seats")
	e.press("Send a webhook")
	e.choose("Action 2", "Webhook", "pager")
	e.Enter("Rule's name", "outage")
	e.press("Save rule")
	e.Must(e.Expect(e.in("Question 2", "What to ask")).ToHaveAttribute("aria-invalid", "true"))
	e.write("Question 2", "What to ask", "Is the writer angry?")

	e.Enter("Its event", "opened")
	e.Enter("Sample data", `{"seats": 40}`)
	e.press("Try it")
	e.See("Not matched", "angry's probability is at least 0.75 · got 0.7", "topic is outage · got outage", `"seats": 40`)
	e.write("Match 2", "Number", "0.7")
	e.press("Try it")
	e.See("Not done, in a dry run", "Outage for 40 seats")
	e.Audit("rule-editor")
	a.feed().WantField("feed.#", "0")
	e.Submit("Save rule")
	e.See("Saved outage")

	e.Follow("Activity")
	a.agent.Post(eventsPath, `{"source": "helpdesk", "event": "opened", "data": {"seats": 2}}`).WantField("matched", "[]")
	a.agent.Post(eventsPath, `{"source": "helpdesk", "event": "opened", "data": {"seats": 12}}`).WantField("matched", `["outage"]`)
	e.See("topic is outage · got outage", "Not matched", "Not delivered after", "502")
	a.feed().WantField("feed.0.text", "Outage for 12 seats")
	e.Audit("activity")
	// After the third attempt, the next is far enough off for the button to be what sends it.
	a.awaitAttempts(t, "pager", 3)
	hooks.status.Store(http.StatusOK)
	e.Submit("Retry now")
	e.Must(e.Locator(".badge:text-is('Delivered'), .badge :text-is('Delivered')").WaitFor())

	e.Follow("Rules")
	e.Audit("rules")
	e.Must(e.Field("Enable outage").Click())
	e.See("outage is off")
	a.agent.Post(eventsPath, `{"source": "helpdesk", "event": "opened", "data": {"seats": 12}}`).WantField("activity.0.outcome", "no_rule")
}

func TestAPastedConditionWithNoPlaceholderIsPointedOutAndWorksOnceMended(t *testing.T) {
	const pasted = `{
  "stateTemplate": {"event": "<event>", "feature": "<feature>", "data": "<data>"},
  "questions": {"is_death": {"type": "noul", "instructions": "Did the player die?", "criteria": {"true": "Dead.", "false": "Alive."}}},
  "matches": [{"question": "is_death", "operator": "eq", "value": true, "minimumConfidence": 0.8}]
}`
	mended := strings.NewReplacer("<", "{{", ">", "}}").Replace(pasted)
	a := startArena(t)
	e := ruleEditor{a.SetUpOwner(a.NewPage())}
	e.Visit("/console/events/rules/arena/~new")
	e.press("Ask a model")
	e.press("Edit as JSON")
	paste := func(text string) { e.write("Condition 1", "The condition as JSON", text) }
	paste(strings.NewReplacer("<event>", "", "<feature>", "", "<data>", "").Replace(pasted))
	e.See("This template has no placeholder")

	paste(strings.Replace(mended, `"question": "is_death"`, `"question": "is_dead"`, 1))
	e.SeeNo("This template has no placeholder")
	e.Enter("Rule's name", "died")
	e.press("Save rule")
	e.See(`matches.0.question: There is no question "is_dead"`)
	e.Audit("rule-json")
	paste(mended[1:])
	e.press("Edit as a form")
	e.Must(e.Expect(e.in("Condition 1", "The condition as JSON")).ToHaveAttribute("aria-invalid", "true"))

	paste(mended)
	e.press("Edit as a form")
	e.Must(e.Expect(e.in("Match 1", "Least confidence")).ToHaveValue("0.8"))
	e.Submit("Save rule")
	e.See("Saved died")
	a.model.SetScript(answering(0.8))
	a.agent.Post(eventsPath, playerEvent).WantField("matched", `["died"]`).WantField("activity.0.conditions.0.state.data.cause", "persimmon")
}

func TestTheEditorShowsEveryMistakeAtOnce(t *testing.T) {
	a := startArena(t)
	e := ruleEditor{a.SetUpOwner(a.NewPage())}
	e.Visit("/console/events/rules/arena/~new")
	for _, button := range []string{"Test a field", "Ask a model", "Yes or no", "Write to the feed", "Save rule"} {
		e.press(button)
	}
	e.See("Write the question here", "Write what the feed should say", "5 things to mend")
	e.Must(e.Expect(e.Locator("[aria-invalid=true]")).ToHaveCount(5))
	e.Must(e.Expect(e.in("Condition 1", "Path")).ToBeFocused())
	e.Audit("rule-mistakes")
}

func TestAStarterCanBeTriedAndSavedWithoutScripts(t *testing.T) {
	a := startArena(t)
	p := a.SetUpOwner(a.NewPageWithoutScripts())
	p.Follow("Events")
	p.Follow("Triage support tickets")
	p.Submit("Remove match 2")
	p.Submit("Try it")
	p.See("gpu answered in", "What it read")
	p.Submit("Save rule")
	p.See("Saved urgent-ticket")
	a.Admin().Get("/rooms/arena/rules/urgent-ticket").WantField("conditions.1.questions.urgency.criteria", `["This week","Today","At once"]`).
		WantField("conditions.1.matches", `[{"question":"topic","probabilityFor":"outage","minimumProbability":0.6}]`)
}
