package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"usher/engine/rules"
	"usher/engine/text/decode"
)

type eventCommand struct {
	Event   string `arg:"" help:"The event's name."`
	Source  string `help:"The application that it comes from." placeholder:"NAME"`
	Feature string `help:"The part of that application." placeholder:"NAME"`
	Data    string `help:"Its data as JSON, or - to read that from standard input." placeholder:"JSON"`
	DryRun  bool   `help:"Make real model calls, and perform no action."`
	output
	connection
}

func (*eventCommand) Help() string {
	return `It prints what each rule made of the event. It exits 2 if a condition or an action failed.

    usher event failed --source ci --feature deploy --data '{"branch": "main"}'`
}

func (e *eventCommand) Run(ctx context.Context) (err error) {
	post := rules.Post{Event: rules.Event{Name: rules.Name{Source: e.Source, Feature: e.Feature, Event: e.Event}}, DryRun: e.DryRun}
	if post.Data, err = e.data(); err != nil {
		return err
	}
	server, err := e.connect()
	if err != nil {
		return err
	}
	var reply rules.Reply
	if err := server.CallRoom(ctx, http.MethodPost, post, &reply, "events"); err != nil {
		return err
	}
	if !e.JSON {
		fmt.Print(describeActivity(reply.Activity))
	} else if err := printJSON(reply); err != nil {
		return err
	}
	if slices.ContainsFunc(reply.Activity, func(a rules.Activity) bool { return a.Troubled() }) {
		return exitAsk
	}
	return nil
}

func (e *eventCommand) data() (text []byte, err error) {
	if text = []byte(cmp.Or(e.Data, "{}")); e.Data == "-" {
		if text, err = readInput(os.Stdin); err != nil {
			return nil, err
		}
	}
	doc, err := decode.Screen(text)
	if err == nil && !doc.IsValid() {
		err = errors.New(`--data is not valid JSON, or has a key twice; write it as '{"branch": "main"}'`)
	}
	return doc, err
}

func describeActivity(activity []rules.Activity) string {
	var text strings.Builder
	for _, a := range activity {
		indent := strings.Repeat("  ", a.Depth)
		fmt.Fprintf(&text, "%s%s %s\n%s  %s\n", indent, bold.on(strings.ReplaceAll(string(a.Outcome), "_", " ")), a.Rule, indent, a.Message)
		for _, effect := range a.Actions {
			fmt.Fprintf(&text, "%s  %s: %s\n", indent, strings.TrimSpace(string(effect.Type)+" "+effect.Target), strings.TrimSuffix(strings.ReplaceAll(string(effect.Status), "_", " ")+". "+effect.Failure, ". "))
		}
	}
	return text.String()
}
