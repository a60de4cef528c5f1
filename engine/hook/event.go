package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/client"
	"usher/engine/client/guard"
	"usher/engine/text/decode"
)

// stage is the point in an agent's turn at which an event comes.
type stage int

const (
	beforeTool stage = iota
	afterTool
	prompt
	// answered brings the answer, where turnEnd does not.
	answered
	turnEnd
	unrelated
)

// event is what every host's input comes to.
type event struct {
	stage stage
	// call holds the prompt too, as its UserRequest.
	call           client.ToolCall
	result         jsontext.Value
	canAsk         bool
	answer, source string
	// sentBack marks a turn that a hook has prolonged already.
	sentBack bool
	// askedLater marks a call that the host raises again, in an event that can ask.
	askedLater bool
	// flaw says why the input cannot be trusted. The other fields hold what could be made out.
	flaw error
}

var escapedNUL = []byte(`\u0000`)

// parse reads as much as it can even of broken input, since that may show a static deny.
// expected is the event's name if the input gives none.
func (h *Host) parse(input []byte, expected string) event {
	input = bytes.ReplaceAll(bytes.TrimPrefix(input, []byte("\uFEFF")), []byte{0}, escapedNUL)
	doc := gjson.ParseBytes(bytes.ToValidUTF8(input, []byte("\uFFFD")))
	text := func(path string) string { return guard.Sendable(doc.Get(path).Str) }
	name := cmp.Or(text(h.eventField), expected)
	e := event{call: client.ToolCall{Tool: text("tool_name"), Cwd: text("cwd"), SessionID: text("session_id")}}
	trigger, known := h.trigger(name)
	e.stage, e.canAsk = trigger.stage, trigger.canAsk

	switch e.stage {
	case prompt:
		e.call.UserRequest = text("prompt")
	case answered, turnEnd:
		e.answer, e.sentBack = text(h.answerField), doc.Get("stop_hook_active").Bool()
	case afterTool:
		e.result = jsontext.Value(doc.Get(h.resultField).Raw)
	default:
		e.call.Input = jsontext.Value(cmp.Or(doc.Get("tool_input").Raw, "null"))
	}
	if h.adjust != nil {
		h.adjust(&e, name, doc)
	}
	// A result is only read, so a repeated name in it does no harm. In a call, the host might pick the other.
	lenient := []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(e.stage == afterTool)}
	switch {
	case !doc.IsObject() || !jsontext.Value(doc.Raw).IsValid(lenient...):
		e.flaw = cmp.Or(decode.Request([]byte(doc.Raw), &struct{}{}), errors.New("the event must be one JSON object"))
	case !known && name != "" && h != own:
		e.stage = unrelated
	case !known:
		e.flaw = fmt.Errorf("%q must name an event, such as %s", h.eventField, h.triggers[0].name)
	case e.stage == afterTool && len(e.result) == 0:
		e.flaw = fmt.Errorf("the event has no %q", h.resultField)
	case e.stage == turnEnd && h == own && doc.Get(h.answerField).Type != gjson.String:
		e.flaw = fmt.Errorf("the event has no %q", h.answerField)
	}
	if e.stage == beforeTool {
		var flaw error
		e.call.Input, flaw = sendableInput(e.call.Input)
		e.flaw = cmp.Or(e.flaw, flaw)
	}
	return e
}

// sendableInput mends the lone surrogates that JavaScript hosts write. A shell drops NUL, so a
// call that holds one is flawed, but is returned without it for the static rules to see.
func sendableInput(input jsontext.Value) (jsontext.Value, error) {
	_, flaw := decode.Screen(input)
	if flaw == nil && input.IsValid() {
		return input, nil
	}
	mended, err := rewrite(input, func(s site) string { return guard.Sendable(s.text) })
	if err != nil || !mended.IsValid() {
		return nil, errors.New("the tool's input is not well-formed JSON")
	}
	return mended, flaw
}
