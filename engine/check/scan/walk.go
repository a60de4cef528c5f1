package scan

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

// ignoreRule is one line of a .gitignore file.
type ignoreRule struct {
	// depth is how many folders lie between the top of the walk and the file.
	depth                         int
	glob                          *regexp.Regexp
	negated, anchored, folderOnly bool
}

// parseIgnore passes over a pattern that is not valid, as git does.
func parseIgnore(text string, depth int) (rules []ignoreRule) {
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		glob := strings.TrimRight(line, " ")
		if glob == "" || glob[0] == '#' {
			continue
		}
		if strings.HasSuffix(glob, `\`) && glob != line {
			glob += " "
		}
		rule := ignoreRule{depth: depth}
		glob, rule.negated = strings.CutPrefix(glob, "!")
		glob, rule.folderOnly = strings.CutSuffix(glob, "/")
		rule.anchored = strings.Contains(glob, "/")
		expression, err := pattern.Regexp(strings.TrimPrefix(glob, "/"), pattern.Filenames|pattern.EntireString|pattern.GlobLeadingDot)
		if err != nil {
			continue
		}
		if rule.glob, err = regexp.Compile(expression); err == nil {
			rules = append(rules, rule)
		}
	}
	return rules
}

// ignored goes by the last rule that matches a path, given as its names from the top of the walk.
func ignored(rules []ignoreRule, path []string, isFolder bool) bool {
	for _, rule := range slices.Backward(rules) {
		subject := path[len(path)-1]
		if rule.anchored {
			subject = strings.Join(path[rule.depth:], "/")
		}
		if (isFolder || !rule.folderOnly) && rule.glob.MatchString(subject) {
			return !rule.negated
		}
	}
	return false
}

// walk lists a folder without git, by its own .gitignore files. A folder that cannot be read is listed itself, so that the report names it.
func walk(ctx context.Context, dir string, trail []string, rules []ignoreRule) (names []string) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return []string{dir}
	}
	if len(trail) > 0 && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
		return list(ctx, dir)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".gitignore" && e.Type().IsRegular() }) {
		content, _ := os.ReadFile(filepath.Join(dir, ".gitignore")) // Unread, it hides nothing.
		rules = slices.Concat(rules, parseIgnore(strings.TrimPrefix(string(content), "\uFEFF"), len(trail)))
	}
	for _, entry := range entries {
		switch path := append(slices.Clip(trail), entry.Name()); {
		case entry.Name() == ".git", ignored(rules, path, entry.IsDir()):
		case entry.IsDir():
			names = append(names, walk(ctx, filepath.Join(dir, entry.Name()), path, rules)...)
		default:
			names = append(names, filepath.Join(dir, entry.Name()))
		}
	}
	return names
}
