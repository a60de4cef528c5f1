package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/decision"
)

// runCheck asks for a check and prints its decision.
func runCheck[Request any](ctx context.Context, c connection, o output, kind string, request Request) error {
	server, err := c.connect()
	if err != nil {
		return err
	}
	decided, err := server.Decide(ctx, kind, request)
	if err != nil {
		return err
	}
	if o.JSON {
		return o.report(decided)
	}
	fmt.Print(describe(decided), describeResult(decided.Result))
	return exitFor(decided.Verdict)
}

// describeResult shows any check's result: a line for each value, and one for each item of a list.
func describeResult(result jsontext.Value) string {
	var text strings.Builder
	for name, value := range gjson.ParseBytes(result).ForEach {
		switch {
		case value.Raw == "[]":
		case !value.Get("0").IsObject():
			fmt.Fprintf(&text, "%s %s\n", bold.on(name.Str+":"), phrase(value))
		default:
			fmt.Fprintln(&text, bold.on(name.Str+":"))
			for _, item := range value.Array() {
				text.WriteString(describeItem(item))
			}
		}
	}
	return text.String()
}

func describeItem(item gjson.Result) string {
	var words []string
	if verdict := item.Get("verdict"); verdict.Exists() {
		colour := [...]ink{exitAllow: green, exitDeny: red, exitAsk: yellow}[exitFor(decision.Verdict(verdict.Str))]
		words = append(words, colour.on(fmt.Sprintf("%-13s", item.Get("[status,verdict].0").Str)))
	}
	if p := item.Get("probability"); p.Type == gjson.Number {
		words = append(words, fmt.Sprintf("%.2f", p.Num))
	} else if item.Get("by").Str == "code" {
		words = append(words, "code")
	}
	var below string
	for name, value := range item.ForEach {
		switch {
		case value.Type == gjson.Null:
		case name.Str == "passage" || name.Str == "note":
			below += "      " + faint.on(phrase(value)) + "\n"
		case name.Str == "locations":
			for _, lines := range value.Array() {
				words = append(words, fmt.Sprintf("lines %d-%d", lines.Get("start").Int(), lines.Get("end").Int()))
			}
		case !slices.Contains([]string{"at", "status", "verdict", "by", "probability", "probabilities", "lines", "message"}, name.Str):
			words = append(words, phrase(value))
		}
	}
	return "  " + strings.Join(words, "  ") + "\n" + below
}

// phrase puts a value on one short line, with no character that a terminal would obey.
func phrase(value gjson.Result) string {
	const longest = 300
	text := value.Raw
	switch value.Type {
	case gjson.Null:
		text = "none"
	case gjson.String:
		text = strings.Join(strings.Fields(value.Str), " ")
	default:
	}
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return printable(text)
}

func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
