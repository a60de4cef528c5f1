package program

import (
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/script"
	"usher/engine/shell/words"
)

// Windows judges cmd or PowerShell text. It has no grammar for them: it splits the text into
// commands at their separators and brackets, and never calls the result read-only.
func Windows(sh *script.Shell, text string) string {
	sh.Note(effect.Executes)
	var (
		args  []string
		word  strings.Builder
		quote rune
		piped string
	)
	endWord := func() {
		if word.Len() > 0 {
			args = append(args, windowsWord(word.String()))
			word.Reset()
		}
	}
	for _, r := range text + "\n" {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '"' || r == '\'':
			quote = r
		case r == ' ' || r == '\t' || r == ',' || r == '\r':
			endWord()
		case strings.ContainsRune(";|&\n(){}=", r) && (r != '=' || len(args) < 2):
			endWord()
			out := ""
			if len(args) > 0 && !mark.Leads(args[0]) && !strings.ContainsAny(args[0], "[*?") {
				out = sh.Exec(args, piped)
			}
			if args, piped = nil, ""; r == '|' {
				piped = out
			}
		case r != '^' && r != '`':
			word.WriteRune(r)
		}
	}
	lower := strings.ToLower(text)
	if quote != 0 {
		sh.Flag("shell.unparseable")
	}
	if words.Any(lower, "iex invoke-expression", strings.Contains) && words.Any(lower, "downloadstring http:// https://", strings.Contains) {
		sh.Flag("exec.download")
	}
	return mark.Unknown
}

func windowsWord(word string) string {
	word = strings.ReplaceAll(word, `\`, "/")
	head, _, _ := strings.Cut(word, "/")
	switch lower := strings.ToLower(head); {
	case words.In(lower, "$home $env:userprofile %userprofile%"):
		return "~" + word[len(head):]
	case words.In(lower, "$env:temp $env:tmp %temp% %tmp%"):
		return "/tmp" + word[len(head):]
	case words.In(lower, "$env:systemroot $env:windir %systemroot% %windir%"):
		return "/windows" + word[len(head):]
	case strings.HasPrefix(word, "$"), strings.HasPrefix(word, "%"):
		return mark.Unknown + word[len(head):]
	}
	return word
}

// deleteWindows judges del and rd, whose flags look like paths.
func (c *command) deleteWindows() string {
	var names []string
	recursive := false
	for _, operand := range c.Operands {
		if len(operand) == 2 && operand[0] == '/' {
			recursive = recursive || strings.EqualFold(operand, "/s")
		} else {
			names = append(names, operand)
		}
	}
	if !recursive && words.In(c.name, "rmdir rd") {
		return c.writeAll(names, effect.Touch)
	}
	return c.deleteAll(names, recursive)
}
