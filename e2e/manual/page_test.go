// Package manual holds the README and docs/ against the product: it runs their examples, and checks
// their links, commands, routes and settings. examples_test.go says how to write an example.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// page is one Markdown file of the manual.
type page struct {
	// path is from the root of the checkout.
	path string
	// prose is the text outside fenced blocks.
	prose  string
	blocks []block
}

type block struct {
	language, text string
	line           int
	// reply is a json or text block that follows a shell block with no prose between them.
	reply *block
}

func readManual(t *testing.T) (pages []page) {
	t.Helper()
	paths, err := filepath.Glob(root + "/docs/*.md")
	must(t, err)
	for _, path := range append(paths, root+"/README.md") {
		pages = append(pages, readPage(t, strings.TrimPrefix(path, root+"/")))
	}
	return pages
}

var fence = regexp.MustCompile("^(\\s*)(?:```+|~~~+)(\\w*)")

func readPage(t *testing.T, path string) page {
	t.Helper()
	p := page{path: path}
	var open *block
	var indent string
	afterShell := false
	for i, line := range slices.Collect(strings.Lines(readFile(t, path))) {
		switch mark := fence.FindStringSubmatch(line); {
		case open == nil && mark == nil:
			p.prose += line
			afterShell = afterShell && strings.TrimSpace(line) == ""
		case open == nil:
			open, indent = &block{language: mark[2], line: i + 1}, mark[1]
		case mark == nil:
			open.text += strings.TrimPrefix(line, indent)
		case afterShell && (open.language == "json" || open.language == "text"):
			p.blocks[len(p.blocks)-1].reply, open, afterShell = open, nil, false
		default:
			p.blocks, open, afterShell = append(p.blocks, *open), nil, open.language == "sh"
		}
	}
	if open != nil {
		t.Fatalf("%s:%d: this block is never closed", path, open.line)
	}
	return p
}

// codeSpans returns what stands between backticks.
func codeSpans(text string) []string {
	return captures("`([^`]+)`", text)
}

// captures returns the first group of each match.
func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// row is a line of a table.
type row struct {
	page          string
	titles, cells []string
}

// cell is empty if the table has no such column.
func (r row) cell(title string) string {
	if i := slices.Index(r.titles, title); i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func rowsOf(pages ...page) (rows []row) {
	for _, p := range pages {
		for _, table := range captures(`(?m)((?:^\|.*\n)+)`, p.prose) {
			var lines [][]string
			for line := range strings.Lines(table) {
				lines = append(lines, captures(` *((?:\\\||[^|])*?) *\|`, line[1:]))
			}
			for _, cells := range lines[min(2, len(lines)):] {
				rows = append(rows, row{p.path, lines[0], cells})
			}
		}
	}
	return rows
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, path))
	must(t, err)
	return string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
