package export

import (
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// table gathers rows in one format. A row is a JSON value for each column, with nil for null.
type table struct {
	format Format
	// keys holds what stands before each value in a JSON line.
	keys     [][]byte
	text     []byte
	unquoted []byte
}

// newTable returns a table whose columns are the JSON fields of T.
func newTable[T any](format Format) (*table, error) {
	var zero T
	names, _, err := split(&zero)
	t := &table{format: format}
	opener := "{"
	for _, name := range names {
		t.keys, opener = append(t.keys, []byte(opener+string(name)+":")), ","
	}
	if format == CSV {
		t.add(names)
	}
	return t, err
}

// split returns the names and values of a struct's JSON fields.
func split[T any](row *T) (names, values [][]byte, err error) {
	text, err := json.Marshal(row, json.Deterministic(true))
	s := scanner{text: text}
	for name := range s.members {
		names, values = append(names, name), append(values, s.value())
	}
	return names, values, err
}

// add leaves out any values beyond the table's columns.
func (t *table) add(row [][]byte) {
	text, row := t.text, row[:len(t.keys)]
	if t.format == CSV {
		for _, value := range row {
			text = append(appendCell(text, t.plain(value)), ',')
		}
		text[len(text)-1] = '\n'
	} else {
		for i, value := range row {
			if text = append(text, t.keys[i]...); value == nil {
				text = append(text, "null"...)
			}
			text = append(text, value...)
		}
		text = append(text, '}', '\n')
	}
	t.text = text
}

func (t *table) flush(to io.Writer) error {
	_, err := to.Write(t.text)
	t.text = t.text[:0]
	return err
}

// plain is a string's text, nothing for null, and any other value's JSON.
func (t *table) plain(value []byte) []byte {
	switch {
	case len(value) == 0 || value[0] == 'n':
		return nil
	case value[0] != '"':
		return value
	case bytes.IndexByte(value, '\\') < 0:
		return value[1 : len(value)-1]
	}
	t.unquoted, _ = jsontext.AppendUnquote(t.unquoted[:0], value) // The string is valid.
	return t.unquoted
}

// special marks the bytes for which a cell is quoted.
var special = [256]bool{'"': true, ',': true, ';': true, '\t': true, '\r': true, '\n': true}

// appendCell writes a CSV cell, with an apostrophe before whatever a spreadsheet would run as a formula. One that is set
// to other separators starts a cell after a semicolon, tab or line break even inside quotes, so those places count too.
func appendCell(text, cell []byte) []byte {
	if len(cell) == 0 {
		return text
	}
	quoted, guarded := false, cell[0] == '\t' || cell[0] == '\r' || opensFormula(cell)
	for _, c := range cell {
		if quoted = special[c]; quoted {
			text = append(text, '"')
			break
		}
	}
	if guarded {
		text = append(text, '\'')
	}
	if !quoted {
		return append(text, cell...)
	}
	for i, c := range cell {
		switch text = append(text, c); {
		case !special[c] || c == ',':
		case c == '"':
			text = append(text, '"')
		case opensFormula(cell[i+1:]):
			text = append(text, '\'')
		}
	}
	return append(text, '"')
}

// opensFormula looks past spaces and quotes, which an import can drop, as far as the next place where a cell can start.
func opensFormula(text []byte) bool {
	for len(text) > 0 {
		if c := text[0]; c >= 'A' && c <= '{' || c >= '0' && c <= '9' || c == '\t' || c == '\r' || c == '\n' {
			return false
		}
		r, size := utf8.DecodeRune(text)
		if r != '"' && !unicode.IsSpace(r) && unicode.IsGraphic(r) {
			return strings.ContainsRune("=+-@＝＋－＠", r)
		}
		text = text[size:]
	}
	return false
}
