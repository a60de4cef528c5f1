package decode

import "github.com/goccy/go-yaml/token"

const (
	maxYAMLTokens   = 50_000
	maxYAMLKeyBytes = 256
	maxYAMLPath     = 1024
)

// level is an open mapping or sequence: where it starts, and the length of the path down to it.
type level struct{ column, path int }

// measure refuses a document before it is parsed. The parser gives every node its whole
// path as a string, so deep nesting or long keys would cost it memory by the square.
func measure(tokens token.Tokens) error {
	if len(tokens) > maxYAMLTokens {
		return atLine(tokens[maxYAMLTokens].Position.Line, "the document is too long: it has more than %d keys, values and marks.", maxYAMLTokens)
	}
	const inBrackets = -1
	open, brackets, key := []level{{inBrackets, 0}}, 0, 0
	enter := func(column, length int) {
		for column != inBrackets && open[len(open)-1].column >= column {
			open = open[:len(open)-1]
		}
		open = append(open, level{column, open[len(open)-1].path + length})
	}
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			enter(inBrackets, key+1)
			brackets, key = brackets+1, 0
		case token.SequenceEndType, token.MappingEndType:
			if brackets > 0 {
				open, brackets = open[:len(open)-1], brackets-1
			}
		case token.SequenceEntryType, token.MappingKeyType:
			enter(t.Position.Column, 1)
		case token.MappingValueType:
			if t.Prev == nil {
				continue
			}
			if key = len(t.Prev.Value); key > maxYAMLKeyBytes {
				return atLine(t.Position.Line, "this key is longer than %d bytes.", maxYAMLKeyBytes)
			}
			if brackets == 0 {
				enter(t.Prev.Position.Column, key)
				key = 0
			}
		default:
		}
		if len(open) > MaxDepth || open[len(open)-1].path > maxYAMLPath {
			return atLine(t.Position.Line, "nested more than %d levels deep, or under keys of more than %d bytes in all.", MaxDepth, maxYAMLPath)
		}
	}
	return nil
}
