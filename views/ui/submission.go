package ui

import (
	"context"
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
)

// Submission is a posted form on its way back to the person who sent it. While a page renders with one in its
// context, the Form with the same action shows what was typed, and the message stands at the field that it names.
type Submission struct {
	Action  string
	Values  url.Values
	Field   string // name of the field at fault; empty or unknown puts the message at the top of the form
	Message string // empty when nothing is wrong and the form is only being shown again

	shown bool
	drawn map[string]int
}

type (
	submissionKey struct{}
	formKey       struct{}
)

// WithSubmission returns a context in which pages render the submission.
func WithSubmission(ctx context.Context, s Submission) context.Context {
	s.drawn = map[string]int{}
	return context.WithValue(ctx, submissionKey{}, &s)
}

func submission(ctx context.Context) *Submission {
	s, _ := ctx.Value(submissionKey{}).(*Submission)
	return s
}

// submissionTo is the submission of the form with this action, if there is one.
func submissionTo(ctx context.Context, action string) *Submission {
	if s := submission(ctx); s != nil && s.Action == action {
		return s
	}
	return nil
}

// takeMessage hands out the message once, so that the innermost place that can show it does.
// Away from its field, the message names it.
func (s *Submission) takeMessage(away bool) string {
	if s == nil || s.shown {
		return ""
	}
	s.shown = true
	if away && s.Field != "" {
		return s.Field + ": " + s.Message
	}
	return s.Message
}

// control is a Field as it is to be drawn, in the form around it.
type control struct {
	Field
	id      string
	problem string
	typed   []string
	sent    bool
}

func newControl(ctx context.Context, f Field) control {
	action, _ := ctx.Value(formKey{}).(string)
	c := control{Field: f, id: f.ID, problem: f.Error}
	if c.id == "" {
		c.id = fmt.Sprintf("f%x-%s", crc32.ChecksumIEEE([]byte(action)), f.Name)
	}
	s := submissionTo(ctx, action)
	if s == nil || f.Disabled {
		return c
	}
	c.typed, c.sent = s.Values[f.Name], true
	// Controls that repeat a name take its values in turn.
	if turn := s.drawn[f.Name]; turn < len(c.typed) {
		c.Value = c.typed[turn]
	}
	s.drawn[f.Name]++
	if s.Field == f.Name {
		c.problem = s.takeMessage(false)
	}
	return c
}

// checked says whether the box with this value is ticked: as it was sent, or else as it is saved.
func (c control) checked(value string, saved bool) bool {
	if c.sent {
		return slices.Contains(c.typed, value)
	}
	return saved
}

func (c control) attrs() Attrs {
	note := when(c.Hint != "", c.id+"-hint")
	if c.problem != "" {
		note = c.id + "-error " + note
	}
	return optional("aria-describedby", note, "aria-invalid", when(c.problem != "", "true"), "placeholder", c.Placeholder,
		"required", when(c.Required, "required"), "disabled", when(c.Disabled, "disabled"), "spellcheck", when(c.Mono, "false"))
}
