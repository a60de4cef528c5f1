package toolpolicy

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"usher/engine/shell"
)

const (
	// maxCommand bounds the parser's recursion, and maxSpelled the text made from one argument.
	maxCommand = 128 << 10
	maxSpelled = 4 << 20
	// maxLeading is how many words of options may come before a subcommand.
	maxLeading = 12
)

// spellings are the ways to read one argument, in lower case, for the rules that ask or deny.
type spellings struct {
	texts []string
	size  int
	// unreadable is set for a command that could hold anything.
	unreadable bool
}

func (s *spellings) match(pattern string) bool {
	pattern = strings.ToLower(pattern)
	return s.unreadable || slices.ContainsFunc(s.texts, func(text string) bool { return matches(pattern, text) })
}

func (s *spellings) add(text string) {
	s.texts, s.size = append(s.texts, strings.ToLower(text)), s.size+len(text)
	s.unreadable = s.unreadable || s.size > maxSpelled
}

func spell(a *argument, cwd string) *spellings {
	s := &spellings{texts: []string{strings.ToLower(strings.Join(strings.Fields(a.text), " "))}}
	if a.isCommand {
		s.unreadable = !s.addScript(a.text) || s.unreadable
		return s
	}
	if address, err := url.Parse(strings.TrimSpace(a.text)); err == nil && address.Host != "" {
		s.add(address.Scheme + "://" + strings.TrimSuffix(address.Hostname(), ".") + path.Clean("/"+address.Path))
	} else if !strings.Contains(a.text, "\n") {
		s.addPath(path.Clean(strings.ReplaceAll(a.text, `\`, "/")), path.Clean(strings.ReplaceAll(cwd, `\`, "/")))
	}
	return s
}

// addPath adds a path in its absolute form and relative to cwd, since a pattern may use either.
func (s *spellings) addPath(file, cwd string) {
	s.add(file)
	if !path.IsAbs(file) {
		file = path.Join(cwd, file)
		s.add(file)
	}
	s.add(strings.TrimPrefix(file, cwd+"/"))
}

// addScript adds each command as it is written, built-ins too, and then as it would run. It reports whether all could be read.
func (s *spellings) addScript(script string) bool {
	if len(script) > maxCommand {
		return false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return false
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			words := make([]string, len(call.Args))
			for i, word := range call.Args {
				words[i] = unquoted(word.Parts)
			}
			s.addCommand(words)
		}
		return !s.unreadable
	})
	wrapped, whole := shell.Commands(script)
	for _, words := range wrapped {
		if !s.unreadable {
			s.addCommand(words)
		}
	}
	return whole
}

// addCommand adds a command by its program's bare name, with and without the options before a subcommand.
func (s *spellings) addCommand(words []string) {
	program := path.Base(words[0])
	s.add(strings.Join(words, " "))
	for i := 1; i <= min(len(words), maxLeading); i++ {
		s.add(strings.TrimSpace(program + " " + strings.Join(words[i:], " ")))
		if i == len(words) || !strings.HasPrefix(words[i], "-") && !strings.HasPrefix(words[i-1], "-") {
			return
		}
	}
}

// unquoted returns the literal text of a word. What is expanded at run time is left out.
func unquoted(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.ReplaceAll(part.Value, `\`, ""))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquoted(part.Parts))
		}
	}
	return text.String()
}
