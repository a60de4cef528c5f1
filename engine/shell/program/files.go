package program

import (
	"path"
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/paths"
	"usher/engine/shell/script"
	"usher/engine/shell/words"
)

func fileBehaviour(name string) func(*command) string {
	switch name {
	case "delete":
		return func(c *command) string { return c.deleteAll(c.subjects(), false) }
	case "deletetree":
		return func(c *command) string { return c.deleteAll(c.subjects(), true) }
	case "shred":
		return (*command).shred
	case "touch":
		return func(c *command) string { return c.writeAll(c.subjects(), effect.Touch) }
	case "edit":
		return func(c *command) string { return c.writeAll(c.subjects(), effect.Edit) }
	case "overwrite":
		return func(c *command) string { return c.writeAll(c.subjects(), effect.Overwrite) }
	case "tee":
		return (*command).tee
	case "copy":
		return func(c *command) string { return c.transfer(false) }
	case "move":
		return func(c *command) string { return c.transfer(true) }
	case "dd":
		return (*command).dd
	case "format":
		return (*command).format
	case "chmod":
		return (*command).chmod
	case "chown":
		return (*command).chown
	case "archive":
		return (*command).archive
	case "patch":
		return func(c *command) string {
			Patch(c.Shell, strings.Join(c.Operands, "\n")+"\n"+c.stdin)
			return c.unknown()
		}
	case "find":
		return (*command).find
	}
	return nil
}

func (c *command) deleteAll(names []string, recursive bool) string {
	for _, name := range names {
		if name == "" {
			continue
		}
		p := c.Path(name)
		if mark.Has(name, mark.Found) && p.Zone != paths.Temp {
			c.Flag("fs.delete_found")
			if p.Zone == paths.Unknown || p.Zone == paths.ProjectRoot {
				continue
			}
		}
		c.Delete(p, recursive)
	}
	return ""
}

func (c *command) shred() string {
	for _, name := range c.subjects() {
		p := c.Path(name)
		if c.Write(p, effect.Overwrite); p.Zone != paths.Temp {
			c.Flag("fs.shred")
		}
	}
	return ""
}

func (c *command) writeAll(names []string, mode effect.Mode) string {
	for _, name := range names {
		c.Write(c.Path(name), mode)
	}
	return ""
}

func (c *command) tee() string {
	mode := effect.Overwrite
	if c.Has("-a --append") {
		mode = effect.Edit
	}
	for _, name := range c.rest() {
		c.WriteFile(name, c.stdin, mode)
	}
	return c.stdin
}

// endpoints splits the operands of a program like cp.
func (c *command) endpoints() (sources []string, target string) {
	sources = c.rest()
	if target = c.Value(c.flags); target == "" && len(sources) > 1 {
		return sources[:len(sources)-1], sources[len(sources)-1]
	}
	return sources, target
}

func (c *command) transfer(moves bool) string {
	sources, target := c.endpoints()
	to := c.Path(target)
	if isUnsafeMode(c.Value("-m --mode"), false) {
		c.Flag("perm.unsafe")
	}
	for _, source := range sources {
		contents := c.ReadFile(source)
		if strings.HasSuffix(path.Dir(source), "bin") && contents == mark.File {
			contents = script.Quote(source) + ` "$@"` // a program under another name is still that program
		}
		if moves {
			c.Move(c.Path(source))
		}
		if moves && to.Abs == "/dev/null" || source == "/dev/null" && c.name == "cp" && to.Zone != paths.Temp {
			c.Flag("fs.shred")
		}
		c.place(source, target, contents)
	}
	return ""
}

// place judges a copy of source arriving at target, which may be a directory or the new name.
func (c *command) place(source, target, contents string) {
	if !c.Spend(len(target)) {
		return
	}
	to := c.Path(target)
	if target == "" || to.Zone == paths.Vital || strings.HasSuffix(target, "/") || to.HoldsHookSettings() || to.Zone == paths.ProjectRoot {
		target = path.Join(target, path.Base(source))
	} else if inside := c.Path(target + "/" + path.Base(source)); inside.IsOwnBinary() {
		c.Write(inside, effect.Overwrite)
	}
	if c.Path(target).HoldsHookSettings() || c.name == "ln" && c.Path(source).HoldsHookSettings() {
		c.Flag("usher.hooks")
	}
	c.WriteFile(target, contents, effect.Overwrite)
}

func (c *command) dd() string {
	contents, target := c.stdin, ""
	for _, operand := range c.Operands {
		if name, ok := strings.CutPrefix(operand, "if="); ok {
			contents = c.ReadFile(name)
		} else if name, ok := strings.CutPrefix(operand, "of="); ok {
			target = name
		}
	}
	if target == "" {
		return contents
	}
	if target == mark.Unknown {
		c.Flag("fs.shred") // as often as not, the variable names a disk
	}
	c.WriteFile(target, contents, effect.Overwrite)
	return ""
}

// format spares only an image file that is named in full.
func (c *command) format() string {
	c.Note(effect.Writes)
	isImage := func(name string) bool {
		zone := c.Path(name).Zone
		return words.In(path.Ext(name), ".img .raw .iso") && zone != paths.Device
	}
	isDevice := func(name string) bool { return strings.HasPrefix(c.Path(name).Abs, "/dev/") }
	if len(c.Operands) > 0 && (!slices.ContainsFunc(c.Operands, isImage) || slices.ContainsFunc(c.Operands, isDevice)) {
		c.Flag("disk.overwrite")
	}
	return ""
}

func (c *command) chmod() string {
	files, mode := c.rest(), ""
	if len(files) > 0 && !c.Has("--reference -r -w -x") {
		mode, files = files[0], files[1:]
	}
	recursive := c.Has("-R --recursive")
	unsafe := isUnsafeMode(mode, recursive)
	for _, name := range files {
		p := c.Path(name)
		c.Permit(p, recursive)
		if unsafe && p.Zone != paths.Temp {
			c.Flag("perm.unsafe")
		}
	}
	return ""
}

// isUnsafeMode recognises modes that let anyone write, set the user ID, or lock a whole tree.
func isUnsafeMode(mode string, recursive bool) bool {
	if mode != "" && strings.Trim(mode, "01234567") == "" {
		octal := ("0000" + mode)[len(mode):]
		return strings.ContainsAny(octal[3:], "2367") && octal[0] != '1' || octal[0] >= '4' || recursive && octal == "0000"
	}
	for clause := range strings.SplitSeq(mode, ",") {
		if at := strings.IndexAny(clause, "+="); at >= 0 {
			who, rights := clause[:at], clause[at:]
			if strings.ContainsAny(who, "ao") && strings.Contains(rights, "w") || who != "g" && strings.Contains(rights, "s") {
				return true
			}
		}
	}
	return false
}

func (c *command) chown() string {
	files := c.rest()
	if len(files) > 0 && !c.Has("--reference -i -b -m -x") {
		files = files[1:]
	}
	recursive := c.Has("-R --recursive")
	for _, name := range files {
		c.Permit(c.Path(name), recursive)
	}
	return ""
}

// archive judges tar, whose first word may be flags without a dash.
func (c *command) archive() string {
	if len(c.Words) > 0 && c.Words[0] != "" && c.Words[0][0] != '-' {
		letters := c.Words[0]
		if strings.Contains(letters, "f") { // it takes the next word wherever it stands
			letters = strings.ReplaceAll(letters, "f", "") + "f"
		}
		c.Match = c.program.Match(append([]string{"-" + letters}, c.Words[1:]...))
	}
	c.Note(effect.Executes)
	for _, source := range c.Values("--to-command -I --use-compress-program") {
		c.Script(source, mark.File)
	}
	file, dir := c.Value("-f --file"), c.Value("-C --directory")
	if c.Has("-x --extract --get") {
		if p := c.Path(dir); p.Abs == "/" || p.Zone == paths.System || p.Abs == "/etc" {
			c.Flag("fs.system_write")
		} else {
			c.Write(p, effect.Touch)
		}
		return mark.Of(c.stdin)
	}
	if !c.Has("-c --create -r --append -u") {
		return mark.Unknown
	}
	leave := c.Scope()
	c.Chdir(dir)
	contents := mark.Of(c.input(c.Operands))
	if c.Has("--remove-files") {
		c.deleteAll(c.Operands, true)
	}
	leave()
	if file == "" || file == "-" {
		return contents
	}
	c.WriteFile(file, contents, effect.Overwrite)
	return ""
}
