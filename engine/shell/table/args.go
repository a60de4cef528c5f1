package table

import (
	"slices"
	"strings"

	"usher/engine/shell/words"
)

// Flag is an option. For one that is not declared to take a value, Value is the word after it.
type Flag struct {
	Name, Value string
	attached    bool // written as name=value
}

// Args is a command line sorted into flags and operands.
type Args struct {
	Words    []string
	Flags    []Flag
	Operands []string

	positions  []position
	afterDash  bool // operands follow a "--"
	abbreviate bool
}

type position struct {
	word  int
	loose bool // it follows a flag that is not declared, so it may be that flag's value
}

func (p *Program) parse(list []string) Args {
	a := Args{Words: list, abbreviate: p.Has("abbreviates")}
	flagsEnded, loose := false, false
	for i := 0; i < len(list); i++ {
		word := list[i]
		switch {
		case !flagsEnded && word == "--":
			flagsEnded, loose, a.afterDash = true, false, i+1 < len(list)
		case flagsEnded || len(word) < 2 || word[0] != '-':
			a.Operands = append(a.Operands, word)
			a.positions = append(a.positions, position{i, loose})
			flagsEnded, loose = flagsEnded || p.Has("ordered"), false
		default:
			open := a.addFlags(word, p)
			last := &a.Flags[len(a.Flags)-1]
			loose = false
			if !open || i+1 == len(list) {
				continue
			}
			if words.In(last.Name, p.values) {
				i++
				last.Value = list[i]
			} else if !words.In(last.Name, p.switches) {
				last.Value, loose = list[i+1], true
			}
		}
	}
	return a
}

// addFlags records the flags in one word and reports whether the last could take the next word.
func (a *Args) addFlags(word string, p *Program) bool {
	name, value, attached := strings.Cut(word, "=")
	if p.Has("caseless") {
		name = strings.ToLower(name)
	}
	if word[1] == '-' || len(word) == 2 || p.Has("longflags") || len(name) > 2 && words.In(name, p.values) {
		a.Flags = append(a.Flags, Flag{name, value, attached})
		return !attached
	}
	const longestCluster = 64
	for i := 1; i < min(len(word), longestCluster); i++ {
		letter := "-" + word[i:i+1]
		if rest := word[i+1:]; rest != "" && (rest[0] == '=' || words.In(letter, p.values) || words.In(letter, p.attached)) {
			a.Flags = append(a.Flags, Flag{letter, strings.TrimPrefix(rest, "="), true})
			return false
		}
		a.Flags = append(a.Flags, Flag{Name: letter})
	}
	return true
}

// is reports whether f is one of the space-separated names, or a short form that the program accepts.
func (a *Args) is(f Flag, names string) bool {
	const shortest = len("--ab")
	return words.In(f.Name, names) || a.abbreviate && len(f.Name) >= shortest &&
		words.Any(f.Name, names, func(short, name string) bool { return strings.HasPrefix(name, short) })
}

// Has reports whether one of the space-separated flags is given and not switched off.
func (a *Args) Has(names string) bool {
	return slices.ContainsFunc(a.Flags, func(f Flag) bool { return a.is(f, names) && !f.isOff() })
}

func (f Flag) isOff() bool { return f.attached && words.In(strings.ToLower(f.Value), "false none") }

// Values lists the values given to the space-separated flags.
func (a *Args) Values(names string) []string {
	var values []string
	for _, f := range a.Flags {
		if a.is(f, names) && f.Value != "" {
			values = append(values, f.Value)
		}
	}
	return values
}

// Value returns the last value given to one of the space-separated flags.
func (a *Args) Value(names string) string {
	if values := a.Values(names); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// From returns the words from operand n on, flags included.
func (a *Args) From(n int) []string {
	if n >= len(a.positions) {
		return nil
	}
	return a.Words[a.positions[n].word:]
}

// IsLoose reports whether operand n may really be the value of the flag before it.
func (a *Args) IsLoose(n int) bool { return a.positions[n].loose }
