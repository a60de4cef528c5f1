// Package table holds what is known of each program, as text files under families/, and matches
// command lines against it. The format is described in docs/static-rules.md.
package table

import (
	"embed"
	"strings"
	"sync"

	"usher/engine/shell/words"
)

//go:embed families/*.rules
var families embed.FS

// Program is one block of a family's file.
type Program struct {
	source string
	once   sync.Once

	values, attached, switches, dry, traits string
	Lines                                   []Line
}

// Line is a pattern and what follows when a command matches it.
type Line struct {
	Actions []Action

	steps      []step
	conditions []condition
	exact      bool // it vouches for a command, so no operand may be in doubt
}

// Action is a rule's ID or the name of a behaviour, with the flags that the behaviour applies to.
type Action struct{ Name, Flags string }

// Index has every block by its programs' names. Find compiles one on first use, so a one-shot hook pays only for the programs that it meets.
var Index = sync.OnceValue(func() map[string]*Program {
	const expected = 2000
	programs := make(map[string]*Program, expected)
	files, _ := families.ReadDir("families") // embedded, so it cannot fail
	for _, file := range files {
		data, _ := families.ReadFile("families/" + file.Name())
		for _, block := range strings.Split(string(data), "\n[")[1:] {
			names, body, _ := strings.Cut(block, "]\n")
			program := &Program{source: body}
			for name := range strings.FieldsSeq(names) {
				if programs[name] != nil {
					panic("two blocks for " + name)
				}
				programs[name] = program
			}
		}
	}
	return programs
})

// Find returns the block for a program's name, or nil.
func Find(name string) *Program {
	program := Index()[name]
	if program != nil {
		program.once.Do(program.compile)
	}
	return program
}

func (p *Program) compile() {
	settings := map[string]*string{"values:": &p.values, "attached:": &p.attached, "switches:": &p.switches, "dry:": &p.dry, "traits:": &p.traits}
	for text := range strings.Lines(p.source) {
		text = strings.TrimSpace(text)
		key, rest, _ := strings.Cut(text, " ")
		if setting := settings[key]; setting != nil {
			*setting = strings.TrimSpace(*setting + " " + rest)
		} else if text != "" && text[0] != '#' {
			p.Lines = append(p.Lines, compileLine(text))
		}
	}
}

func compileLine(text string) Line {
	pattern, actions, ok := strings.Cut(text, "-> ")
	if !ok {
		panic("no action in " + text)
	}
	var line Line
	for action := range strings.SplitSeq(actions, ", ") {
		name, flags, _ := strings.Cut(action, " ")
		line.Actions = append(line.Actions, Action{name, flags})
	}
	for term := range strings.FieldsSeq(pattern) {
		line.addTerm(term)
	}
	line.exact = words.In(line.Actions[0].Name, "read pass")
	return line
}

// Has reports whether the program has a trait.
func (p *Program) Has(trait string) bool { return words.In(trait, p.traits) }

// Match is a command line with the first line of its program that fits it.
type Match struct {
	Args
	Actions []Action // nil if no line fits
	Used    int      // how many operands the pattern took
	DryRun  bool     // it asks for help or a rehearsal
}

// Match parses the words after the program's name and finds the first line that fits.
func (p *Program) Match(list []string) Match {
	m := Match{Args: p.parse(list)}
	m.DryRun = p.isDryRun(&m.Args)
	for i := range p.Lines {
		if used, ok := p.Lines[i].match(&m.Args); ok {
			m.Actions, m.Used = p.Lines[i].Actions, used
			break
		}
	}
	return m
}

func (p *Program) isDryRun(a *Args) bool {
	dry := false
	for i, f := range a.Flags {
		switch {
		case f.Name == "--no-dry-run":
			dry = false
		case words.In(f.Name, "--help -help"):
			return true
		case f.Name == "-h" && i == len(a.Flags)-1 && a.Words[len(a.Words)-1] == "-h" && !words.In("-h", p.switches):
			return true
		case words.In(f.Name, "--dry-run -dry-run --dryrun --what-if -whatif"), words.In(f.Name, p.dry):
			dry = !f.isOff()
		}
	}
	return dry
}
