package systemone

import (
	"strings"

	"usher/engine/fault"
)

// Limits on questions. Endpoints may have lower ones.
const (
	MaxQuestions        = 64   // in a pack or a rule
	maxRequestQuestions = 1024 // in one request, which is split to suit the endpoint
	MaxOptions          = 255
	MaxLevels           = 10
	maxNameLength       = 100
	maxOptionLength     = 1000
)

// Validate checks questions that a person wrote for a pack or a rule. It is stricter than the
// protocol, so that they suit every endpoint. A fault's path starts at the question's name.
func (qs Questions) Validate() error {
	if err := qs.validate(MaxQuestions, 2); err != nil {
		return err
	}
	for _, q := range qs {
		if !PortableName(q.Name) {
			return fault.Field(q.Name, "A question's name is 1 to %d letters, digits, '_', '.' or '-'.", maxNameLength)
		}
		if len(q.Options) == 0 && strings.TrimSpace(Plain(q.Instructions)) == "" {
			return fault.Field(q.Name+".instructions", "Write the question here: the model does not see its name.")
		}
	}
	return nil
}

// PortableName reports whether every endpoint accepts name for a question.
func PortableName(name string) bool {
	return name != "" && len(name) <= maxNameLength && !strings.ContainsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '.' && r != '-'
	})
}

func (qs Questions) validate(most, leastOptions int) error {
	if len(qs) == 0 || len(qs) > most {
		return fault.Field("", "Give 1 to %d questions, not %d.", most, len(qs))
	}
	seen := make(map[string]bool, len(qs))
	for _, q := range qs {
		switch {
		case q.Name == "" || len(q.Name) > maxOptionLength:
			return fault.Field("", "Give each question a name of 1 to %d bytes.", maxOptionLength)
		case seen[q.Name]:
			return fault.Field(q.Name, "Two questions have this name. Rename one.")
		}
		seen[q.Name] = true
		if err := q.validate(leastOptions); err != nil {
			return fault.Under(q.Name, err)
		}
	}
	return nil
}

func (q Question) validate(leastOptions int) error {
	count := len(q.Options)
	switch {
	case q.Type != Noul && q.Type != Choice && q.Type != Score:
		return fault.Field("type", "Use noul, choice or score.")
	case !Absent(q.Instructions) && !isContent(q.Instructions):
		return fault.Field("instructions", "Give text, an object or a list.")
	case q.Type == Choice && (count < leastOptions || count > MaxOptions):
		return fault.Field("criteria", "A choice needs %d to %d options, not %d.", leastOptions, MaxOptions, count)
	case q.Type == Score && (count < leastOptions || count > MaxLevels):
		return fault.Field("criteria", "A score needs %d to %d levels, not %d.", leastOptions, MaxLevels, count)
	}
	seen := make(map[string]bool, count)
	for _, option := range q.Options {
		switch {
		case option.Name == "" || len(option.Name) > maxOptionLength:
			return fault.Field("criteria", "Give each option a name of 1 to %d bytes.", maxOptionLength)
		case seen[option.Name]:
			return fault.Field("criteria."+option.Name, "Two options have this name. Rename one.")
		case q.Type == Noul && option.Name != True && option.Name != False:
			return fault.Field("criteria."+option.Name, `A noul's criteria can describe only "true" and "false".`)
		case !isContent(option.Description) && (q.Type == Score || !Absent(option.Description)):
			return fault.Field("criteria."+option.Name, "Describe it with text, an object or a list.")
		}
		seen[option.Name] = true
	}
	return nil
}
