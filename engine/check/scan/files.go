package scan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is one file to scan. One from a diff has its added runs of lines; any other is read when its turn comes.
type File struct {
	Path     string
	fromDiff bool
	hunks    []hunk
	// omitted says that the diff calls the file binary, which a .gitattributes can make it do to any file.
	omitted bool
}

// hunk is some of a file's text, after the given number of lines.
type hunk struct {
	text  string
	after int
}

// Text decodes a file as people save it, and reports false for a binary one. A few NULs do not make it binary, or they would hide code.
func Text(content []byte) (string, bool) {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content) // What is invalid is replaced.
	nuls := bytes.Count(decoded, []byte{0})
	binary := nuls > 0 && 10*(nuls+bytes.Count(decoded, []byte(string(utf8.RuneError)))) > len(content)
	return strings.ReplaceAll(string(decoded), "\x00", ""), !binary
}

// git runs no program that a repository's own settings name for watching its files.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "-c", "core.fsmonitor=false"}, args...)...)
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		why, _, _ := strings.Cut(string(failed.Stderr), "\n")
		return "", fmt.Errorf("git: %s", why)
	}
	return string(output), err
}

// Tree lists the files that are named, and those in the named folders that git does not ignore.
func Tree(ctx context.Context, paths []string) ([]File, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var names []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		found := []string{filepath.Clean(path)}
		if info.IsDir() {
			found = list(ctx, path)
		}
		names = append(names, found...)
	}
	slices.Sort(names)
	var files []File
	for _, name := range slices.Compact(names) {
		files = append(files, File{Path: filepath.ToSlash(name)})
	}
	if len(files) == 0 {
		return nil, errors.New("there is no file to scan: the folder is empty, or .gitignore leaves out all of it")
	}
	return files, nil
}

// list asks git where it can, since only git knows that an ignored file is tracked.
func list(ctx context.Context, dir string) (names []string) {
	output, err := git(ctx, dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil || output == "" {
		// There is no git or no repository, or the repository ignores this folder.
		return walk(ctx, dir, nil, nil)
	}
	for name := range strings.SplitSeq(output, "\x00") {
		path := filepath.Join(dir, name)
		switch info, err := os.Lstat(path); {
		case path == filepath.Clean(dir), errors.Is(err, fs.ErrNotExist):
		case err == nil && info.IsDir():
			// Git lists a repository inside this one as a single entry.
			names = append(names, list(ctx, path)...)
		default:
			names = append(names, path)
		}
	}
	return names
}
