package systemone

import (
	"errors"
	"fmt"
	"strings"
)

// Limits on questions. Endpoints may have lower ones.
const (
	MaxQuestions        = 64   // in a pack or a rule
	MaxRequestQuestions = 2048 // in one request, which is split to suit the endpoint
	MaxOptions          = 255
	MaxLevels           = 10
	maxNameLength       = 100
)

// Validate checks questions that a person wrote for a pack or a rule. It is stricter than the
// protocol, so that they suit every endpoint. The error names the question and the field.
func (qs Questions) Validate() error {
	if err := qs.validate(MaxQuestions, 2); err != nil {
		return err
	}
	for _, q := range qs {
		if !PortableName(q.Name) {
			return fmt.Errorf("question %q: a name is 1 to %d letters, digits, '_', '.' or '-'", q.Name, maxNameLength)
		}
		if len(q.Options) == 0 && strings.TrimSpace(Plain(q.Instructions)) == "" {
			return fmt.Errorf("question %q: instructions are empty; the model does not see the name, so write the question there", q.Name)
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
		return fmt.Errorf("questions: give 1 to %d, not %d", most, len(qs))
	}
	seen := make(map[string]bool, len(qs))
	for _, q := range qs {
		if seen[q.Name] {
			return fmt.Errorf("question %q: the name is used twice", q.Name)
		}
		seen[q.Name] = true
		if err := q.validate(leastOptions); err != nil {
			return fmt.Errorf("question %q: %w", q.Name, err)
		}
	}
	return nil
}

func (q Question) validate(leastOptions int) error {
	if !Absent(q.Instructions) && !isContent(q.Instructions) {
		return errors.New("instructions must be text, an object or a list")
	}
	count := len(q.Options)
	switch {
	case q.Type != Noul && q.Type != Choice && q.Type != Score:
		return errors.New("type must be noul, choice or score")
	case q.Type == Choice && (count < leastOptions || count > MaxOptions):
		return fmt.Errorf("criteria of a choice need %d to %d options, not %d", leastOptions, MaxOptions, count)
	case q.Type == Score && (count < leastOptions || count > MaxLevels):
		return fmt.Errorf("criteria of a score need %d to %d levels, not %d", leastOptions, MaxLevels, count)
	}
	seen := make(map[string]bool, count)
	for _, option := range q.Options {
		switch {
		case option.Name == "":
			return errors.New("criteria have an option without a name")
		case seen[option.Name]:
			return fmt.Errorf("criteria have the option %q twice", option.Name)
		case q.Type == Noul && option.Name != True && option.Name != False:
			return fmt.Errorf(`criteria of a noul can describe only "true" and "false", not %q`, option.Name)
		case !isContent(option.Description) && (q.Type == Score || !Absent(option.Description)):
			return fmt.Errorf("criteria: the description of %q must be text, an object or a list", option.Name)
		}
		seen[option.Name] = true
	}
	return nil
}
