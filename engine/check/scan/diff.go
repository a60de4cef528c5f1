package scan

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Diff lists what `git diff revision` adds beneath the paths, with three lines around each change.
func Diff(ctx context.Context, revision string, paths []string) ([]File, error) {
	dir := "."
	if len(paths) == 1 && isDir(paths[0]) {
		dir, paths = paths[0], nil
	}
	if _, err := git(ctx, dir, "rev-parse", "--git-dir"); err != nil {
		return nil, fmt.Errorf("a diff against a revision needs git and a repository; give --diff a patch file, or leave it out to scan the folder (%w)", err)
	}
	// --text keeps a .gitattributes in the change itself from hiding a file as binary.
	output, err := git(ctx, dir, slices.Concat([]string{
		"diff", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "--unified=3", "--relative", "--src-prefix=a/", "--dst-prefix=b/",
		"--end-of-options", revision, "--",
	}, paths)...)
	if err != nil {
		return nil, err
	}
	files, err := ParseDiff(output)
	for i := range files {
		files[i].Path = path.Join(filepath.ToSlash(dir), files[i].Path)
	}
	return files, err
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// ParseDiff reads a unified diff. Each hunk's header says how many lines it has, so no added line can pass for a header.
func ParseDiff(diff string) (files []File, err error) {
	lines := strings.SplitAfter(diff, "\n")
	known, section := strings.TrimSpace(diff) == "", ""
	for i := 0; i < len(lines); i++ {
		line := strings.TrimRight(lines[i], "\r\n")
		if strings.HasPrefix(line, "diff ") {
			section, known = line, true
		}
		if name, ok := strings.CutPrefix(line, "+++ "); ok {
			files, known, section = append(files, File{Path: pathOf(name), fromDiff: true}), true, ""
		} else if name, ok := binaryPath(line, section); ok {
			files, known, section = append(files, File{Path: name, fromDiff: true, omitted: true}), true, ""
		} else if strings.HasPrefix(line, "@@") && len(files) > 0 {
			h, length, err := readHunk(line, lines[i+1:])
			if err != nil {
				return nil, fmt.Errorf("line %d of the diff: %w", i+1, err)
			}
			if file := &files[len(files)-1]; h.text != "" {
				file.hunks = append(file.hunks, h)
			}
			i += length
		}
	}
	if !known {
		return nil, errors.New("the input is not a unified diff; make one with git diff --no-color")
	}
	return slices.DeleteFunc(files, func(f File) bool { return len(f.hunks) == 0 && !f.omitted }), nil
}

// binaryPath names the file whose text a line says that the diff leaves out. section is its own "diff" line, which only git writes.
func binaryPath(line, section string) (string, bool) {
	if line != "GIT binary patch" && (!strings.HasPrefix(line, "Binary files ") || strings.HasSuffix(line, " and /dev/null differ")) {
		return "", false
	}
	// A name may hold " and ", so git's own line is read where there is one.
	if at := max(strings.LastIndex(section, " b/"), strings.LastIndex(section, ` "b/`)); at >= 0 {
		return pathOf(section[at+1:]), true
	}
	_, name, _ := strings.Cut(strings.TrimSuffix(line, " differ"), " and ")
	return pathOf(name), true
}

func pathOf(header string) string {
	name, _, _ := strings.Cut(header, "\t")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	return strings.TrimPrefix(name, "b/")
}

// readHunk returns a hunk's new text, which is empty if it adds nothing, and how many of the lines it takes up.
func readHunk(header string, lines []string) (h hunk, length int, err error) {
	var before, after string
	if _, err := fmt.Sscanf(header, "@@ -%s +%s @@", &before, &after); err != nil {
		return h, 0, errors.New("this is not a hunk's header")
	}
	_, oldLeft := rangeOf(before)
	start, newLeft := rangeOf(after)
	var text strings.Builder
	adds := false
	for ; oldLeft > 0 || newLeft > 0; length++ {
		if length == len(lines) || lines[length] == "" {
			return h, 0, errors.New("the hunk is cut short")
		}
		switch line := lines[length]; line[0] {
		case '\\':
		case '-':
			oldLeft--
		case '+':
			newLeft, adds = newLeft-1, true
			text.WriteString(line[1:])
		default:
			oldLeft, newLeft = oldLeft-1, newLeft-1
			text.WriteString(strings.TrimPrefix(line, " "))
		}
	}
	if adds {
		h = hunk{text.String(), start - 1}
	}
	return h, length, nil
}

func rangeOf(text string) (start, count int) {
	count = 1
	_, _ = fmt.Sscanf(text, "%d,%d", &start, &count) // A range of one line has no count.
	return start, count
}
