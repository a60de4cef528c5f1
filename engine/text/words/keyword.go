package words

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxSteps bounds a regular expression's program, and so the time that it takes per character.
const maxSteps = 2000

// Keyword is a substring or a /regular expression/, matched in any case.
type Keyword struct {
	substring  string
	expression *regexp.Regexp
}

// ParseKeyword reads a keyword. Its errors are fit to show.
func ParseKeyword(pattern string) (Keyword, error) {
	source, opens := strings.CutPrefix(pattern, "/")
	source, closes := strings.CutSuffix(strings.TrimSuffix(source, "i"), "/")
	if !opens || !closes || source == "" {
		return Keyword{substring: Fold(pattern)}, nil
	}
	parsed, err := syntax.Parse(source, syntax.Perl)
	if problem, ok := errors.AsType[*syntax.Error](err); ok {
		return Keyword{}, fmt.Errorf("%s at %s", problem.Code, problem.Expr)
	}
	if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst) > maxSteps {
		return Keyword{}, errors.New("it repeats too much")
	}
	// Go's \b knows only ASCII words, so it would never match beside another script's letters.
	if strings.ContainsFunc(source, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		source = strings.NewReplacer(`\\`, `\\`, `\b`, `(?:^|$|[^\pL\pM\pN_])`).Replace(source)
	}
	expression, err := regexp.Compile("(?i)" + norm.NFC.String(source))
	return Keyword{expression: expression}, err
}

// In reports whether the keyword is in a text, given as written and folded.
func (k Keyword) In(text, folded string) bool {
	if k.expression == nil {
		return strings.Contains(folded, k.substring)
	}
	return k.expression.MatchString(norm.NFC.String(text)) || k.expression.MatchString(folded)
}
