package events

import (
	"slices"
	"strings"

	"usher/engine/fault"
)

// Problems hands out each mistake of a rule once, to the innermost part of the page that asks for it.
type Problems struct{ Unshown []fault.Error }

// at takes the message that is about exactly this field.
func (p *Problems) at(path string) string {
	return strings.Join(p.take(path, func(field string) bool { return field == path }), " ")
}

// within takes the messages about anything under this path.
func (p *Problems) within(path string) []string {
	return p.take(path, func(field string) bool { return path == "" || strings.HasPrefix(field+".", path+".") })
}

func (p *Problems) take(path string, fits func(field string) bool) (messages []string) {
	p.Unshown = slices.DeleteFunc(p.Unshown, func(problem fault.Error) bool {
		if !fits(problem.Field) {
			return false
		}
		problem.Field = strings.Trim(strings.TrimPrefix(problem.Field, path), ".")
		messages = append(messages, problem.Error())
		return true
	})
	return messages
}
