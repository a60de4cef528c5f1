package shell

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/shell/mark"
	"usher/engine/shell/words"
	"usher/engine/text/secret"
)

// bare is the key of an input that is a string or an array, with no name.
const bare = "$"

// argument is a string or an array of strings, at any depth of a tool's input.
type argument struct {
	key, top string // its own name and that of its outermost member, squeezed
	values   []string
}

// carriesCredential overlooks one that is passed as the tool's own key or header.
func (a argument) carriesCredential() bool {
	return !secret.IsName(a.key) && a.top != "headers" && slices.ContainsFunc(a.values, secret.HasCredential)
}

// arguments keeps repeated names, since tools disagree about which one counts.
type arguments []argument

// readArguments returns the ID of a rule if the input cannot be read.
func readArguments(input jsontext.Value) (args arguments, problem string) {
	const deepest = 64
	decoder := jsontext.NewDecoder(bytes.NewBuffer(input), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	keys := []string{bare} // for each depth, the name that its values have
	continues := false     // the previous token was a string in the same array
	for {
		token, err := decoder.ReadToken()
		depth := decoder.StackDepth()
		switch {
		case errors.Is(err, io.EOF):
			return args.unwrapped()
		case err != nil:
			return nil, "shell.unparseable"
		case depth > deepest:
			return nil, "shell.too_complex"
		case depth == len(keys):
			keys = append(keys, keys[depth-1])
		}
		keys = keys[:depth+1]
		container, length := decoder.StackIndex(depth)
		isValue := token.Kind() == '"' || token.Kind() == '0' && continues
		switch {
		case !isValue:
		case container == '{' && length%2 == 1:
			keys[depth] = squeeze(token.String())
		case continues:
			last := &args[len(args)-1]
			last.values = append(last.values, mark.Scrub(token.String()))
		default:
			args = append(args, argument{keys[depth], keys[min(1, depth)], []string{mark.Scrub(token.String())}})
		}
		continues = isValue && container == '['
	}
}

// unwrapped reads arguments that were sent as a JSON string, as Cursor and OpenAI's function calls do.
func (a arguments) unwrapped() (args arguments, problem string) {
	if len(a) == 1 && a[0].key == bare && len(a[0].values) == 1 && strings.HasPrefix(a[0].values[0], "{") {
		if inner := jsontext.Value(a[0].values[0]); inner.IsValid(jsontext.AllowDuplicateNames(true)) {
			return readArguments(inner)
		}
	}
	return a, ""
}

// named returns the arguments under any of the space-separated keys.
func (a arguments) named(keys string) []argument {
	var found []argument
	for _, argument := range a {
		if words.In(argument.key, keys) {
			found = append(found, argument)
		}
	}
	return found
}

func (a arguments) texts(keys string) []string {
	var texts []string
	for _, argument := range a.named(keys) {
		texts = append(texts, argument.values...)
	}
	return texts
}
