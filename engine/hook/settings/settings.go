// Package settings edits a host's JSON settings in place. What an edit does not
// touch keeps its bytes: order, spacing, line ends and the spelling of numbers.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

const byteOrderMark = "\uFEFF"

// Document is a JSON object. Its paths are plain names and indexes, joined by dots.
type Document struct {
	mark, text string
	// newline and indent are empty in a file that is all on one line.
	newline, indent string
}

// Parse takes an empty file for an empty object.
func Parse(content []byte) (*Document, error) {
	d := &Document{text: string(content), newline: "\n", indent: "  "}
	if rest, ok := strings.CutPrefix(d.text, byteOrderMark); ok {
		d.mark, d.text = byteOrderMark, rest
	}
	if strings.TrimSpace(d.text) == "" {
		d.text = "{}\n"
	}
	var value jsontext.Value
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal([]byte(d.text), &value)); ok {
		line := 1 + strings.Count(d.text[:min(int(syntax.ByteOffset), len(d.text))], "\n")
		return nil, fmt.Errorf("line %d is not plain JSON (%w); save it as UTF-8 with no comments, trailing commas or repeated names", line, syntax.Err)
	}
	if value.Kind() != '{' {
		return nil, errors.New("it must hold one JSON object")
	}
	if strings.Contains(d.text, "\r\n") {
		d.newline = "\r\n"
	}
	if members := d.items(""); len(members) > 0 {
		before := d.text[d.Get("").Index+1 : members[0].start]
		if at := strings.LastIndexByte(before, '\n'); at >= 0 {
			d.indent = before[at+1:]
		} else {
			d.newline, d.indent = "", ""
		}
	}
	return d, nil
}

// Bytes returns the file.
func (d *Document) Bytes() []byte { return []byte(d.mark + d.text) }

// Get returns the value at a path. The empty path is the whole object.
func (d *Document) Get(path string) gjson.Result {
	if path == "" {
		root := gjson.Parse(strings.TrimSpace(d.text))
		root.Index = strings.IndexByte(d.text, '{')
		return root
	}
	return gjson.Get(d.text, path)
}

// item is an element of a list, or a member of an object with its name.
type item struct {
	name       string
	start, end int
}

func (d *Document) items(path string) []item {
	var items []item
	container := d.Get(path)
	container.ForEach(func(name, value gjson.Result) bool {
		found := item{name.String(), value.Index, value.Index + len(value.Raw)}
		if container.IsObject() {
			found.start = name.Index
		}
		items = append(items, found)
		return true
	})
	return items
}

// Add puts a value at the end of the object or list at path. A list takes no name.
func (d *Document) Add(path, name string, value jsontext.Value) {
	depth := 1
	if path != "" {
		depth += 1 + strings.Count(path, ".")
	}
	margin, colon := strings.Repeat(d.indent, depth), ":"
	value = bytes.Clone(value)
	if d.newline != "" {
		_ = value.Indent(jsontext.WithIndentPrefix(margin), jsontext.WithIndent(d.indent)) // It was marshalled by the caller.
		colon = ": "
	}
	text := strings.ReplaceAll(string(value), "\n", d.newline)
	if name != "" {
		text = `"` + name + `"` + colon + text
	}
	text = d.newline + margin + text
	if items := d.items(path); len(items) > 0 {
		end := items[len(items)-1].end
		d.splice(end, end, ","+text)
		return
	}
	d.fill(path, text+d.newline+strings.Repeat(d.indent, depth-1))
}

// Remove takes out the member or element at path. It undoes Add.
func (d *Document) Remove(path string) {
	parent, name := "", path
	if at := strings.LastIndexByte(path, '.'); at >= 0 {
		parent, name = path[:at], path[at+1:]
	}
	items := d.items(parent)
	for i, found := range items {
		switch {
		case found.name != name:
		case len(items) == 1:
			d.fill(parent, "")
		case i == 0:
			d.splice(found.start, items[1].start, "")
		default:
			d.splice(items[i-1].end, found.end, "")
		}
	}
}

// Len counts the members or elements at path.
func (d *Document) Len(path string) int { return len(d.items(path)) }

// fill replaces all that stands between a container's brackets.
func (d *Document) fill(path, text string) {
	container := d.Get(path)
	d.splice(container.Index+1, container.Index+len(container.Raw)-1, text)
}

func (d *Document) splice(start, end int, text string) { d.text = d.text[:start] + text + d.text[end:] }
