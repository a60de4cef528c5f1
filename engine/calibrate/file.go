package calibrate

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxFileBytes fits a label export of a few hundred thousand rows.
	MaxFileBytes = 512 << 20
	// maxTitleLines is how far down the header may stand.
	maxTitleLines = 50
)

// Row is one line of a file. Only a label export says where its points come from.
type Row struct {
	Point
	Source, Kind, Model, Pack string
}

// cells are a line's values, in the order of columns.
type cells [7]string

const requiredColumns = 3

func columns() cells {
	return cells{"label", "prediction", "probability", "source", "kind", "model", "packversion"}
}

func columnOf(name string) int {
	names := columns()
	return slices.Index(names[:], strings.ToLower(strings.TrimSpace(name)))
}

// ReadFile reads CSV, JSON lines or a JSON array with label, prediction and probability.
// It leaves out rows that lack a label or were never scored, and counts them.
func ReadFile(from io.Reader) (rows []Row, skipped int, err error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), MaxFileBytes+1))
	switch {
	case err != nil:
		return nil, 0, err
	case len(text) > MaxFileBytes:
		return nil, 0, fmt.Errorf("the file is larger than %d MiB; keep only the columns label, prediction and probability", MaxFileBytes>>20)
	}
	read := readCSV
	if start := bytes.TrimLeft(text, "[ \t\r\n"); bytes.HasPrefix(start, []byte("{")) {
		read = readJSON
	}
	err = read(text, func(c cells) error {
		row, usable, err := c.row()
		if usable {
			rows = append(rows, row)
		} else if c != (cells{}) {
			skipped++
		}
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	return rows, skipped, checkRows(rows)
}

func (c cells) row() (row Row, usable bool, err error) {
	if c[0] == "" || c[1] == "" && c[2] == "" {
		return row, false, nil
	}
	if c[1] == "" {
		return row, false, errors.New("the prediction is empty")
	}
	if !utf8.ValidString(c[0] + c[1]) {
		return row, false, errors.New("the text is not UTF-8; save the file as “CSV UTF-8”")
	}
	row = Row{Point{Label: class(c[0]), Prediction: class(c[1])}, c[3], c[4], c[5], c[6]}
	row.Probability, err = ParseShare(c[2])
	if err != nil {
		return row, false, fmt.Errorf("the probability %w", err)
	}
	return row, true, nil
}

// class spells a label one way: TRUE is true, and 1.0 is 1.
func class(text string) string {
	for _, zeros := range []string{".0", ",0", ".00", ",00"} {
		if whole, ok := strings.CutSuffix(text, zeros); ok && whole != "" && strings.Trim(whole, "-0123456789") == "" {
			return whole
		}
	}
	return strings.ToLower(text)
}

// ParseShare reads a number from 0 to 1 as people write it: 0.05, 0,05 or 5%.
func ParseShare(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	if number = strings.Replace(strings.TrimSpace(number), ",", ".", 1); percent {
		// Dividing by 100 would round twice, and move a value across the edge of its bin.
		number += "e-2"
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || !(value >= 0 && value <= 1) {
		return 0, fmt.Errorf("%.40q is not a number from 0 to 1; write it as 0.95 or 95%%", text)
	}
	return value, nil
}

func checkRows(rows []Row) error {
	if len(rows) == 0 {
		return errors.New("no row has a label, a prediction and a probability")
	}
	labels := map[string]bool{}
	for _, row := range rows {
		labels[row.Label] = true
	}
	if len(labels) > 1 && !slices.ContainsFunc(rows, func(row Row) bool { return labels[row.Prediction] }) {
		return fmt.Errorf("labels such as %.40q and predictions such as %.40q have no value in common; name the classes alike in both", rows[0].Label, rows[0].Prediction)
	}
	return nil
}

func readJSON(text []byte, take func(cells) error) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	for {
		if kind := decoder.PeekKind(); kind == '[' && decoder.StackDepth() == 0 || kind == ']' {
			// A bracket that is out of place is reported by the read that follows.
			if _, err := decoder.ReadToken(); err == nil {
				continue
			}
		}
		value, err := decoder.ReadValue()
		if err == io.EOF { //nolint:errorlint // The decoder returns it bare, and wraps an unexpected one.
			return nil
		}
		offset := decoder.InputOffset()
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			offset, err = syntax.ByteOffset, fmt.Errorf("this is not valid JSON, or the file breaks off: %w", syntax.Err)
		} else if err == nil {
			err = takeObject(value, take)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:offset], []byte("\n")), err)
		}
	}
}

func takeObject(value jsontext.Value, take func(cells) error) error {
	var members map[string]jsontext.Value
	if json.Unmarshal(value, &members) != nil {
		return errors.New(`write each row as an object, such as {"label": "spam", "prediction": "spam", "probability": 0.97}`)
	}
	var c cells
	var found [len(c)]bool
	for name, member := range members {
		if i := columnOf(name); i >= 0 {
			c[i], found[i] = strings.TrimSpace(gjson.ParseBytes(member).String()), true
		}
	}
	if missing := slices.Index(found[:requiredColumns], false); missing >= 0 {
		return fmt.Errorf("there is no %q; each row needs label, prediction and probability", columns()[missing])
	}
	return take(c)
}

func readCSV(text []byte, take func(cells) error) error {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	headerLine, above := 0, 0
	for line := range bytes.Lines(text) {
		if headerLine++; headerLine > maxTitleLines {
			break
		}
		for _, separator := range ",;\t|" {
			if header, err := newCSVReader(line, separator).Read(); err == nil && isHeader(header) {
				return readTable(newCSVReader(text[above:], separator), headerLine-1, take)
			}
		}
		above += len(line)
	}
	if bytes.Contains(text, []byte("\n{")) {
		return errors.New("something stands above the JSON lines; delete it, so that the file starts with {")
	}
	return errors.New("no header names the columns label, prediction and probability; add one, in a CSV file or as the fields of JSON lines")
}

func newCSVReader(text []byte, separator rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

func isHeader(names []string) bool {
	for column := range requiredColumns {
		if !slices.ContainsFunc(names, func(name string) bool { return columnOf(name) == column }) {
			return false
		}
	}
	return true
}

func readTable(reader *csv.Reader, linesAbove int, take func(cells) error) error {
	header, err := reader.Read()
	if err != nil {
		return err
	}
	places := make([]int, len(header))
	for i, name := range header {
		if places[i] = columnOf(name); places[i] >= 0 && slices.Index(places, places[i]) < i {
			return fmt.Errorf("line %d: the column %q appears twice; keep one", linesAbove+1, name)
		}
	}
	for {
		record, err := reader.Read()
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("line %d: %w", linesAbove+broken.StartLine, broken.Err)
		} else if err != nil {
			return nil //nolint:nilerr // Text in memory can fail in no other way than by ending.
		}
		if isHeader(record) {
			continue
		}
		if err := takeRecord(record, places, take); err != nil {
			line, _ := reader.FieldPos(0)
			return fmt.Errorf("line %d: %w", linesAbove+line, err)
		}
	}
}

func takeRecord(record []string, places []int, take func(cells) error) error {
	var c cells
	for i, value := range record {
		switch value = strings.TrimSpace(value); {
		case value == "":
		case i >= len(places):
			return errors.New("it has more values than the header has columns; a decimal comma needs quotes, or semicolons between values")
		case places[i] >= 0:
			c[places[i]] = value
		}
	}
	if c != (cells{}) && len(record) < len(places) && (c[1] == "" || c[2] == "") {
		return errors.New("it has fewer values than the header has columns; if it is a note or a total, delete it")
	}
	return take(c)
}
