package rules

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"usher/engine/kind"
	"usher/engine/room/feed"
	"usher/engine/rules/webhook"
	"usher/engine/systemone"
)

// FeedType marks the entries that rules write to a feed.
const FeedType feed.Type = "rule"

const maxFeedText = 4000

// act prepares a matched rule's actions for the commit. One that fails does not stop the others.
func (r *run) act(e *evaluation) {
	e.Actions = make([]Effect, len(e.rule.Actions))
	for i, action := range e.rule.Actions {
		effect, fill := &e.Actions[i], &filler{event: e.cause.Event}
		*effect = Effect{Type: action.Type, Status: Done, Target: cmp.Or(action.Connection, action.Event)}
		var err error
		switch action.Type {
		case FeedAction:
			err = e.note(action, fill, effect)
		case WebhookAction:
			err = r.send(e, action, fill, effect)
		case EmitAction:
			err = r.emit(e, action, fill, effect)
		}
		if err != nil {
			effect.Status, effect.Failure = ActionFailed, messageOf(err)
		} else if e.DryRun {
			effect.Status = Rehearsed
		}
	}
}

func (e *evaluation) note(action Action, fill *filler, effect *Effect) error {
	text, err := fill.text(action.Text)
	if err != nil {
		return err
	}
	if utf8.RuneCountInString(text) > maxFeedText {
		return fmt.Errorf("The text would be over %d characters. Name smaller parts of the event.", maxFeedText)
	}
	if effect.Filled = systemone.Text(text); !e.DryRun {
		e.effects.Notes = append(e.effects.Notes, feed.NewEntry(FeedType, text))
	}
	return nil
}

// matchedData is the data of a webhook whose rule gives no body.
type matchedData struct {
	RoomID string `json:"roomId"`
	Rule   string `json:"rule"`
	Event
}

func (r *run) send(e *evaluation, action Action, fill *filler, effect *Effect) error {
	connections, err := r.webhooks()
	if err != nil {
		return r.storeFailure(err)
	}
	if err := (Setting{RoomID: r.room.ID, Webhooks: connections}).checkConnection(action.Connection); err != nil {
		return err
	}
	message := &webhook.Message{Type: "rule.matched", Timestamp: time.Now().UTC(), Text: fmt.Sprintf("The rule %s matched in %s.", e.rule.Name, r.room.ID)}
	if message.Body, err = fill.value(action.Body); err != nil {
		return err
	}
	if effect.Filled = message.Body; message.Body == nil {
		message.Data = kind.Result(matchedData{r.room.ID, e.rule.Name, e.cause.Event})
	}
	if !e.DryRun {
		e.effects.Hooks = append(e.effects.Hooks, Outgoing{Connection: action.Connection, Message: message, DeliveryID: &effect.DeliveryID})
	}
	return nil
}

func (r *run) emit(e *evaluation, action Action, fill *filler, effect *Effect) (err error) {
	event := e.cause.Event
	if event.Source == DecisionSource || event.Source == UsherSource {
		event.Source = RulesSource
	}
	if event.Event, err = fill.text(action.Event); err != nil {
		return err
	}
	if effect.Filled, err = fill.value(action.Data); err != nil {
		return err
	} else if effect.Filled != nil {
		event.Data = effect.Filled
	}
	if err := event.Check(); err != nil {
		return fmt.Errorf("The event cannot be emitted. Its %s", err.Error())
	}
	switch {
	case e.DryRun:
	case e.Depth >= MaxDepth:
		return fmt.Errorf("The chain of events is %d deep, so it was stopped. Do some rules trigger each other?", MaxDepth)
	case r.emits >= MaxEmits:
		return fmt.Errorf("One event has led to %d others, so the chain was stopped. Do some rules trigger each other?", MaxEmits)
	default:
		r.emits++
		next := occurrence{Event: event, depth: e.Depth + 1}
		if slices.ContainsFunc(placeholders(systemone.Text(action.Event)), e.cause.fromPayload) {
			next.template = action.Event
		}
		e.emitted = append(e.emitted, next)
	}
	return nil
}
