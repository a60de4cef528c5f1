// Package changes says in words how settings differ, for a room's history and the review of an import.
package changes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"usher/engine/kind"
	"usher/views/ui"
)

// labels are the console's names for the settings whose own name does not say it.
var labels = map[string]string{
	"profiles": "Models", "nlPolicy": "Room policy", "ambientPolicies": "Keywords", "labelsOptIn": "Keep labels",
	"baseUrl": "Base URL", "keyEnv": "Key variable", "hasKey": "Needs a key", "noTrain": "No training", "origin": "Address",
	"cooldownSeconds": "Cooldown, in seconds", "marginMin": "Least margin",
}

// Setting names the setting at a dotted path.
func Setting(kinds []*kind.Kind, path string) string {
	if user, ok := strings.CutPrefix(path, "members."); ok {
		return "Member " + user
	}
	path, ofKind := strings.CutPrefix(path, "decisions.")
	parts := strings.Split(path, ".")
	known := slices.IndexFunc(kinds, func(k *kind.Kind) bool { return k.Name == parts[0] })
	for i, part := range parts {
		parts[i] = cmp.Or(labels[part], ui.Words(part))
	}
	if ofKind && known >= 0 {
		parts[0] = kinds[known].Title
	}
	return strings.Join(parts, " › ")
}

// describe gives each bot, keyword or rule of a list its own line.
func describe(value gjson.Result) string {
	if value.Type == gjson.String {
		return cmp.Or(value.Str, "not set")
	}
	if !listsObjects(value) {
		return cmp.Or(phrase(value), "not set")
	}
	var lines []string
	for _, item := range value.ForEach {
		lines = append(lines, phrase(item))
	}
	return strings.Join(lines, "\n")
}

func listsObjects(value gjson.Result) bool { return value.IsArray() && value.Get("0").IsObject() }

// mistakable is text that, without quotes, could be read as several values, as one of another type, or as other text.
var mistakable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[,;:()"\pC]|^\s|\s$|^(|yes|no|not set|[-\d.e]+)$`)
})

// phrase writes a value as in "tool: Bash, arguments (command: ls*)".
func phrase(value gjson.Result) string {
	if value.IsBool() {
		return map[bool]string{true: "yes", false: "no"}[value.Bool()]
	}
	if value.Type == gjson.String && mistakable().MatchString(value.Str) {
		return strconv.Quote(value.Str)
	}
	if value.Type != gjson.JSON {
		return value.String()
	}
	var parts []string
	for name, item := range value.ForEach {
		switch text := phrase(item); {
		case value.IsArray():
			parts = append(parts, cmp.Or(text, "nothing"))
		case item.Type == gjson.Null:
			parts = append(parts, name.Str)
		case item.Type == gjson.JSON:
			parts = append(parts, name.Str+" ("+text+")")
		default:
			parts = append(parts, name.Str+": "+text)
		}
	}
	if listsObjects(value) {
		return strings.Join(parts, "; ")
	}
	return strings.Join(parts, ", ")
}
