package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"usher/engine/check/scan"
)

// maxInputBytes bounds one document or line. It is above the largest body that the server takes.
const maxInputBytes = 32 << 20

var errInputTooLarge = fmt.Errorf("the input is larger than %d MiB", maxInputBytes>>20)

// readInput reads one whole document.
func readInput(from io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(from, maxInputBytes+1))
	if len(text) > maxInputBytes {
		return nil, errInputTooLarge
	}
	return text, err
}

// readFile reads a file, or standard input for - or no name.
func readFile(name string) ([]byte, error) {
	if name == "" || name == "-" {
		return readInput(os.Stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readInput(file)
}

func readText(name string) (string, error) {
	content, err := readFile(name)
	if err != nil {
		return "", err
	}
	text, ok := scan.Text(content)
	if !ok {
		return "", fmt.Errorf("%s is not text; pass a picture with --image, or a sound with --audio", cmp.Or(name, "the input"))
	}
	return text, nil
}

// lineReader yields the lines that are not blank, with their numbers. Check Err afterwards.
type lineReader struct {
	scanner *bufio.Scanner
	number  int
}

func readLines(from io.Reader) *lineReader {
	scanner := bufio.NewScanner(from)
	scanner.Buffer(make([]byte, 64<<10), maxInputBytes)
	return &lineReader{scanner: scanner}
}

func (r *lineReader) All() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for r.scanner.Scan() {
			r.number++
			line := bytes.TrimSpace(bytes.TrimPrefix(r.scanner.Bytes(), []byte("\uFEFF")))
			if len(line) > 0 && !yield(r.number, line) {
				return
			}
		}
	}
}

func (r *lineReader) Err() error {
	if errors.Is(r.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: %w", r.number+1, errInputTooLarge)
	}
	return r.scanner.Err()
}
