package program

import (
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/words"
)

// find stands for its results by a path below each root, with the wanted name if there is one.
func (c *command) find() string {
	c.Note(effect.Reads)
	list := c.Words
	for len(list) > 0 && words.In(list[0], "-H -L -P -E -x -s -O1 -O2 -O3 --") {
		list = list[1:]
	}
	n := slices.IndexFunc(list, func(w string) bool { return strings.HasPrefix(w, "-") || w == "(" || w == "!" })
	if n < 0 {
		n = len(list)
	}
	roots, list := list[:n], list[n:]
	if len(roots) == 0 {
		roots = []string{"."}
	}
	name := ""
	results := func() []string {
		found := make([]string, len(roots))
		for i, root := range roots {
			if c.Spend(len(root) + len(name) + 1) {
				found[i] = root + "/" + mark.Found + name
			}
		}
		return found
	}
	for i := 0; i < len(list) && c.Spend(1); i++ {
		switch word, rest := list[i], list[i+1:]; {
		case word == "-delete":
			c.deleteAll(results(), false)
		case words.In(word, "-exec -execdir -ok -okdir"):
			end := slices.IndexFunc(rest, func(w string) bool { return w == ";" || w == "+" })
			if end < 0 {
				end = len(rest)
			}
			for _, result := range results() {
				if c.Spend(end) {
					c.Print(c.Exec(c.substitute(rest[:end], "{}", result), ""))
				}
			}
			i += end
		case len(rest) == 0:
		case words.In(word, "-fprint -fprint0 -fprintf -fls"):
			c.Write(c.Path(rest[0]), effect.Overwrite)
		case words.In(word, "-name -iname") && (i == 0 || !words.In(list[i-1], "! -not")) && !slices.Contains(rest[:min(2, len(rest))], "-prune"):
			name = "/" + rest[0]
			i++
		case words.Any(word, "-*name -*path -*regex -*time -*min -newer* -size -user -group -perm -inum -printf", words.Like):
			if name == "" {
				name = "/some"
			}
			i++
		}
	}
	return strings.Join(results(), "\n") + "\n"
}

func (c *command) substitute(list []string, placeholder, value string) []string {
	out := make([]string, len(list))
	for i, word := range list {
		if c.Spend(len(word)) && c.Spend(strings.Count(word, placeholder)*len(value)) {
			out[i] = strings.ReplaceAll(word, placeholder, value)
		}
	}
	return out
}
