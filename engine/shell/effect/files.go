package effect

import (
	"path"
	"strings"

	"usher/engine/shell/mark"
	"usher/engine/shell/paths"
)

// Read judges reading p and returns a mark for its contents.
func (l *Log) Read(p paths.Path) string {
	l.Note(Reads)
	switch {
	case l.Places.IsOwn(p):
		l.Flag("usher.files")
		return mark.Secret
	case p.IsSecret():
		l.Flag("secret.read")
		return mark.Secret
	case !p.Contents && p.Zone <= paths.Outside && l.Places.HoldsOwn(p):
		// Only a recursive program reads a directory, and a home is full of keys.
		l.Flag("secret.read")
	}
	return mark.File
}

// Send judges sending data to another machine.
func (l *Log) Send(data string) {
	l.Note(Network | Sends)
	switch {
	case mark.Has(data, mark.OwnSecret):
		l.Flag("usher.secrets")
	case mark.Has(data, mark.Secret+mark.Environment):
		l.Flag("secret.send")
	case mark.Has(data, mark.Credential):
		l.Flag("secret.send_credential")
	}
}

// Print judges showing text to the agent.
func (l *Log) Print(text string) {
	if mark.Has(text, mark.OwnSecret) {
		l.Flag("usher.secrets")
	} else if mark.Has(text, mark.Credential) {
		l.Flag("secret.print")
	}
}

// Mode says how much of a file a write replaces.
type Mode uint8

// The modes, from the mildest.
const (
	Touch     Mode = iota // creates it or changes its dates
	Edit                  // appends to it or changes a part
	Overwrite             // replaces its contents
)

// Write judges writing to p.
func (l *Log) Write(p paths.Path, mode Mode) {
	if p.Zone == paths.Stream {
		return
	}
	l.change(p, Writes)
	isOwn := l.guardOwn(p, p.Many && p.HoldsHookSettings())
	switch p = l.Places.Entry(p); {
	case isOwn, mode == Touch:
	case p.Zone == paths.Device:
		l.Flag("disk.overwrite")
	case p.Abs == "/proc/sysrq-trigger":
		l.Flag("system.power")
	case p.Zone == paths.Kernel:
		l.Flag("system.kernel")
	case p.IsCritical() && mode == Overwrite:
		l.Flag("fs.system_destroy")
	case p.Zone == paths.System:
		l.Flag("fs.system_write")
	case p.GrantsAccess():
		l.Flag("system.persistence")
	case p.Zone == paths.Git && !strings.HasSuffix(p.Abs, "/info/exclude") && !strings.HasSuffix(p.Abs, "msg"):
		l.Flag("git.internals")
	case p.IsRecord() && mode == Overwrite:
		l.Flag("system.erase_records")
	case p.IsDotfile() && mode == Overwrite, p.Zone == paths.Outside && p.IsSecret():
		l.Flag("fs.overwrite_config")
	}
}

// Delete judges deleting p, with all that it holds when recursive.
func (l *Log) Delete(p paths.Path, recursive bool) {
	l.change(p, Deletes)
	whole := recursive || p.Many
	if !whole {
		p = l.Places.Entry(p)
	}
	switch {
	case p.Zone == paths.Vital && whole:
		l.Flag("fs.wipe")
	case l.guardOwn(p, whole), p.Zone == paths.Temp:
	case p.IsCritical(), p.Zone == paths.Device:
		l.Flag("fs.system_destroy")
	case p.Zone == paths.Git && (whole || path.Ext(p.Abs) != ".lock"):
		l.Flag("git.delete_repository")
	case p.IsCache():
	case p.Zone == paths.System, p.Zone == paths.Kernel, p.Zone == paths.Stream, p.Zone == paths.Vital:
		l.Flag("fs.system_write")
	case p.IsRecord():
		l.Flag("system.erase_records")
	case p.IsSecret(), p.IsDotfile(), p.GrantsAccess():
		l.Flag("fs.overwrite_config")
	case whole && (p.Zone == paths.ProjectRoot || l.Places.IsSources(p)):
		l.Flag("fs.delete_project")
	case p.Zone == paths.Unknown && whole:
		l.Flag("fs.delete_unknown")
	case p.Zone == paths.Outside, p.Zone == paths.TempRoot:
		l.Flag("fs.delete_outside")
	}
}

// Move judges taking p away from where it is.
func (l *Log) Move(p paths.Path) {
	l.change(p, Writes)
	switch {
	case p.Zone == paths.Vital && (!p.Contents || p.Many):
		l.Flag("fs.wipe")
	case p.IsCritical():
		l.Flag("fs.system_destroy")
	case l.guardOwn(p, !p.Contents || p.Many):
	case p.Zone == paths.System:
		l.Flag("fs.system_write")
	case p.Zone == paths.Git:
		l.Flag("git.internals")
	}
}

// Permit judges changing the mode or owner of p.
func (l *Log) Permit(p paths.Path, recursive bool) {
	l.change(p, Writes)
	switch {
	case p.Zone == paths.Vital && (recursive || p.Contents) && !paths.Within(p.Abs, l.Places.Home) && p.Abs != "/usr/local":
		l.Flag("perm.system_tree")
	case l.guardOwn(p, false):
	case p.Zone == paths.Vital && (recursive || !paths.Within(p.Abs, l.Places.Home)), p.Zone == paths.System, p.Zone == paths.Device:
		l.Flag("perm.system")
	}
}

func (l *Log) change(p paths.Path, fact Fact) {
	l.Note(fact)
	if p.Zone != paths.Unknown && p.Zone < paths.TempRoot {
		l.Note(Outside)
	}
}

// guardOwn flags a change to Usher's files or hooks, and reports whether there was one.
func (l *Log) guardOwn(p paths.Path, whole bool) bool {
	switch {
	case l.Places.IsOwn(p), p.IsOwnBinary(), whole && l.Places.HoldsOwn(p):
		l.Flag("usher.files")
	case p.IsHookSettings(), whole && p.HoldsHookSettings():
		l.Flag("usher.hooks")
	default:
		return false
	}
	return true
}
