package decode

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"

	"usher/engine/fault"
)

// Limits on a YAML document, as written and with its aliases written out.
const (
	MaxYAMLBytes     = 512 << 10
	maxExpandedBytes = 4 << 20
)

// Lines gives the line of each dotted path in a YAML document.
type Lines map[string]int

// Locate adds to a field's fault the line of that field, or of its nearest parent.
func (l Lines) Locate(err error) error {
	located, ok := fault.As(err)
	if !ok {
		return err
	}
	for path := located.Field; path != ""; path = path[:max(0, strings.LastIndexByte(path, '.'))] {
		if line, ok := l[path]; ok {
			return atLine(line, "%v", located)
		}
	}
	return err
}

func atLine(line int, format string, args ...any) error {
	return fault.New(fault.ClassInvalid, "invalid_yaml", "Line %d: %s", line, fmt.Sprintf(format, args...))
}

// YAML is Settings for a YAML document, with the order of keys kept. Its errors name
// their line, and the Lines that it returns let later checks do the same.
func YAML(source []byte, into any) (Lines, error) {
	if len(source) > MaxYAMLBytes {
		return nil, fault.New(fault.ClassTooLarge, "too_large", "The YAML is larger than %d KiB.", MaxYAMLBytes>>10)
	}
	text := bytes.ReplaceAll(bytes.TrimPrefix(source, byteOrderMark), []byte("\r\n"), []byte("\n"))
	if !utf8.Valid(text) {
		return nil, fault.New(fault.ClassInvalid, "invalid_yaml", "The file is not UTF-8 text. Save it as UTF-8.")
	}
	tokens := lexer.Tokenize(string(text))
	if err := measure(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		return nil, explainYAML(string(text), syntax)
	} else if err != nil {
		return nil, fault.New(fault.ClassInvalid, "invalid_yaml", "The YAML is malformed: %v.", err)
	}
	c := converter{anchors: map[string]jsontext.Value{}, lines: Lines{}}
	for _, doc := range file.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if len(c.out) > 0 {
			return nil, atLine(doc.Body.GetToken().Position.Line, "a second document starts here. Keep one to a file.")
		}
		if err := c.value(doc.Body, ""); err != nil {
			return nil, err
		}
	}
	if len(c.out) == 0 {
		return c.lines, nil
	}
	doc, err := Screen(c.out)
	if err == nil {
		err = Settings(doc, into)
	}
	return c.lines, c.lines.Locate(err)
}

// explainYAML names the slips of pasting, of which the parser sees only the effect.
func explainYAML(text string, err yaml.Error) error {
	at := err.GetToken().Position.Line
	lines := strings.Split(text, "\n")
	// The effect can show a line after its cause.
	for n := min(at, len(lines)); n >= max(at-1, 1); n-- {
		line := lines[n-1]
		switch unindented := strings.TrimLeft(line, " "); {
		case strings.HasPrefix(unindented, "```"):
			return atLine(n, "this is a Markdown fence. Keep only the lines between the fences.")
		case strings.HasPrefix(unindented, "\t"):
			return atLine(n, "YAML is indented with spaces, not tabs.")
		case strings.ContainsRune(line, '\u00a0'):
			return atLine(n, "there is a no-break space here. Retype it as an ordinary one.")
		}
	}
	return atLine(at, "%s.", err.GetMessage())
}

// converter writes a YAML tree as JSON. The library's own conversion forgets lines
// and expands aliases without bound.
type converter struct {
	out     []byte
	anchors map[string]jsontext.Value
	lines   Lines
}

func (c *converter) value(node ast.Node, path string) error {
	line := node.GetToken().Position.Line
	switch n := node.(type) {
	case *ast.MappingNode:
		return c.mapping(n, path)
	case *ast.SequenceNode:
		return c.sequence(n, path)
	case *ast.AnchorNode:
		start := len(c.out)
		err := c.value(n.Value, path)
		c.anchors[n.Name.GetToken().Value] = c.out[start:]
		return err
	case *ast.AliasNode:
		anchored, ok := c.anchors[n.Value.GetToken().Value]
		if !ok {
			return atLine(line, "the alias %s has no anchor above it.", n)
		}
		if c.out = append(c.out, anchored...); len(c.out) > maxExpandedBytes {
			return atLine(line, "aliases expand the document past %d MiB.", maxExpandedBytes>>20)
		}
		return nil
	case *ast.TagNode:
		return atLine(line, "tags such as %s are not supported. Put text that starts with ! in quotes.", n.Start.Value)
	case ast.ScalarNode:
		scalar, err := json.Marshal(n.GetValue())
		if literal, ok := n.(*ast.LiteralNode); ok {
			scalar, err = json.Marshal(literal.Value.Value)
		}
		if err != nil {
			return atLine(line, "this is not a finite number.")
		}
		c.out = append(c.out, scalar...)
		return nil
	}
	return atLine(line, "YAML's %s is not supported here.", node.Type().YAMLName())
}

func (c *converter) mapping(node *ast.MappingNode, path string) error {
	c.out = append(c.out, '{')
	for i, entry := range node.Values {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		key := entry.Key.GetToken()
		if entry.Key.IsMergeKey() {
			return atLine(key.Position.Line, "merge keys (<<) are not supported. Write the fields out.")
		}
		// The source was checked to be UTF-8, which is all that quoting can object to.
		c.out, _ = jsontext.AppendQuote(c.out, key.Value)
		c.out = append(c.out, ':')
		if err := c.value(entry.Value, c.enter(path, key.Value, entry.Key)); err != nil {
			return err
		}
	}
	c.out = append(c.out, '}')
	return nil
}

func (c *converter) sequence(node *ast.SequenceNode, path string) error {
	c.out = append(c.out, '[')
	for i, item := range node.Values {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		if err := c.value(item, c.enter(path, strconv.Itoa(i), item)); err != nil {
			return err
		}
	}
	c.out = append(c.out, ']')
	return nil
}

func (c *converter) enter(parent, name string, node ast.Node) string {
	path := strings.TrimPrefix(parent+"."+name, ".")
	c.lines[path] = node.GetToken().Position.Line
	return path
}
