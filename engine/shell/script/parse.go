package script

import (
	"errors"
	"runtime"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

var errTooDeep = errors.New("nested too deeply")

// The parser recurses without a limit and Go cannot recover from a stack overflow. It reads its
// input a kilobyte at a time, which gives shallowReader the chance to stop it.
type shallowReader struct{ strings.Reader }

const maxFrames = 1500

func (r *shallowReader) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if r.Len() > 0 && int64(r.Len()) < r.Size() && runtime.Callers(maxFrames, frame[:]) > 0 {
		return 0, errTooDeep
	}
	return r.Reader.Read(p)
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// parse returns the statements ahead of any error too, since a shell would have run those.
func parse(source string) ([]*syntax.Stmt, error) {
	stmts, err := parseAs(syntax.LangBash, source)
	if err != nil && !errors.Is(err, errTooDeep) {
		if zsh, zshErr := parseAs(syntax.LangZsh, source); zshErr == nil {
			return zsh, nil
		}
	}
	return stmts, err
}

func parseAs(lang syntax.LangVariant, source string) ([]*syntax.Stmt, error) {
	parser, _ := parsers.Get().(*syntax.Parser)
	syntax.Variant(lang)(parser)
	var reader shallowReader
	reader.Reset(source)
	var stmts []*syntax.Stmt
	var failure error
	for stmt, err := range parser.StmtsSeq(&reader) {
		if err != nil {
			failure = err
		} else if failure == nil {
			stmts = append(stmts, stmt)
		}
	}
	parsers.Put(parser)
	return stmts, failure
}
