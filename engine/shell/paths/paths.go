// Package paths says what a path is, from its text alone.
package paths

import (
	"path"
	"strings"

	"usher/engine/shell/mark"
	"usher/engine/shell/words"
)

// Zone is the part of a machine that a path lies in.
type Zone uint8

// The zones.
const (
	Unknown     Zone = iota // depends on a value that only a run would reveal
	Stream                  // /dev/null, terminals and the like
	Device                  // a disk, volume or memory device
	Kernel                  // below /proc or /sys
	Vital                   // the root, a top-level system directory or a whole home
	System                  // the operating system's own files
	Outside                 // anything else beyond the project
	TempRoot                // a temporary directory itself
	Temp                    // below one
	ProjectRoot             // the working directory
	Git                     // a repository's database
	Project                 // below the working directory
)

// Path is a resolved path.
type Path struct {
	Abs      string // clean and in lower case, since many file systems ignore case
	Zone     Zone
	Contents bool // it named everything in Abs, as Abs/* does and Abs/$NAME might
	Many     bool // those contents are several entries, not one with an unknown name
}

// Map locates the places that matter for one call.
type Map struct {
	Home, Project string
	protected     []string
}

// NewMap starts from the working directory, which may be empty, and Usher's further directories.
func NewMap(cwd string, protected []string) Map {
	m := Map{Home: "/home/~", Project: "/home/~/~work/~project"}
	if cwd = m.absolute(mark.Unknown, cwd); cwd[0] == '/' {
		m.Project = cwd
		if rel, ok := inHome(cwd); ok {
			m.Home = path.Clean(strings.TrimSuffix(cwd, rel))
		}
	}
	for _, dir := range protected {
		if dir != "" {
			m.protected = append(m.protected, m.absolute(m.Project, dir))
		}
	}
	return m
}

// Resolve interprets text as a program running in dir would.
func (m *Map) Resolve(dir, text string) Path {
	p := Path{Abs: m.absolute(dir, text)}
	for len(p.Abs) > 1 && strings.Contains(p.Abs, "/") && isEverything(path.Base(p.Abs)) {
		parent, name := path.Split(p.Abs)
		p.Many = p.Many || strings.ContainsAny(name, "*!"+mark.Found)
		if p.Abs, p.Contents = parent, true; parent != "/" {
			p.Abs = parent[:len(parent)-1]
		}
	}
	p.Zone = m.zone(p.Abs)
	return p
}

// Entry returns some entry of the directory if p names its contents, and otherwise p.
func (m *Map) Entry(p Path) Path {
	if p.Contents {
		return m.Resolve(p.Abs, "entry"+mark.Unknown)
	}
	return p
}

// IsSources reports whether p is one of the project's top-level folders that no build would make again.
func (m *Map) IsSources(p Path) bool {
	const names = "src source lib app apps cmd internal pkg packages docs test tests data db database migrations backup backups uploads"
	return p.Zone == Project && path.Dir(p.Abs) == m.Project && words.In(path.Base(p.Abs), names)
}

// maxPath is twice Linux's PATH_MAX.
const maxPath = 8192

func (m *Map) absolute(dir, text string) string {
	text = strings.ToLower(text)
	if strings.Contains(text, `\`) {
		text = strings.ReplaceAll(text, `\`, "/")
	}
	text = strings.TrimPrefix(text, "file://")
	switch {
	case text == "":
		return dir
	case text == "~+" || strings.HasPrefix(text, "~+/"):
		text = dir + text[2:]
	case text == "~" || strings.HasPrefix(text, "~/"):
		text = m.Home + text[1:]
	case text[0] == '~':
		text = "/home/" + text[1:]
	case len(text) > 1 && text[1] == ':' && 'a' <= text[0] && text[0] <= 'z':
		text = "/" + text[2:] // a Windows drive
	case text[0] != '/' && !mark.Leads(text):
		text = dir + "/" + text
	}
	if text[0] != '/' {
		// The anchor keeps Clean from cancelling an unknown directory against "..".
		text = mark.Unknown + path.Clean("/"+strings.TrimLeft(text, mark.Unknown))
		text = strings.TrimSuffix(text, "/")
	} else {
		text = path.Clean(text)
	}
	if len(text) > maxPath {
		return mark.Unknown
	}
	for _, alias := range [...]string{"/proc/self/root", "/proc/1/root", "/system/volumes/data", "/private", "/mnt/c", "/cygdrive/c", "/c"} {
		if Within(text, alias) {
			text = path.Clean("/" + text[len(alias):])
		}
	}
	return text
}

// isEverything reports whether a path element can stand for all entries of its directory.
func isEverything(name string) bool {
	return name == ".[!.]*" || name == ".[^.]*" || strings.HasPrefix(name, "!(") ||
		strings.Trim(name, "*?."+mark.Unknown+mark.File+mark.Found) == "" && (strings.Contains(name, "*") || mark.Any(name))
}

// Within reports whether abs is dir or lies below it.
func Within(abs, dir string) bool {
	return strings.HasPrefix(abs, dir) && (len(abs) == len(dir) || abs[len(dir)] == '/' || dir == "/")
}

const (
	vitalDirs = "/ /bin /boot /dev /etc /home /lib /lib32 /lib64 /media /mnt /opt /proc /root /run /sbin /snap /srv /sys /usr /var /nix " +
		"/usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/local /usr/share /var/lib /var/log /var/root " +
		"/applications /library /system /users /volumes /windows /windows/system32 /programdata"
	systemDirs = "/bin /boot /etc /lib /lib32 /lib64 /sbin /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec " +
		"/var/lib /var/spool /var/db /system /library /windows"
	tempDirs = "/tmp /var/tmp /dev/shm /var/folders"
	disks    = "sd* hd* vd* xvd* nvme* mmcblk* disk* rdisk* md* dm-* mapper* loop* nbd* rbd* zvol* da0* ada* sr* mtd* mem kmem port root vg* */*"
)

func (m *Map) zone(abs string) Zone {
	if abs[0] != '/' {
		return Unknown
	}
	rel, isHome := inHome(abs)
	inProject := Within(abs, m.Project) && m.isProject()
	switch {
	case isHome && rel == "", couldBe(abs, vitalDirs), abs == "/program files":
		return Vital
	case inProject && abs == m.Project:
		return ProjectRoot
	case inProject && isGit(abs[len(m.Project):]):
		return Git
	case inProject:
		return Project
	case words.In(abs, tempDirs):
		return TempRoot
	case Within(m.Project, abs) && abs != m.Project:
		return Outside
	case words.Any(abs, tempDirs, Within):
		return Temp
	case isGit(abs):
		return Git
	case Within(abs, "/dev"):
		name := abs[len("/dev/"):]
		if !words.Any(name, "fd pts tcp udp", Within) && (mark.Any(name) || words.Any(name, disks, words.Like)) {
			return Device
		}
		return Stream
	case Within(abs, "/proc"), Within(abs, "/sys"):
		return Kernel
	case words.Any(abs, systemDirs, Within):
		return System
	}
	return Outside
}

// isProject reports whether the working directory is a place to work in, unlike / or a home.
func (m *Map) isProject() bool {
	if rel, ok := inHome(m.Project); ok {
		return rel != ""
	}
	return !words.In(m.Project, vitalDirs) && !words.In(m.Project, tempDirs) &&
		!words.Any(m.Project, "/etc /boot /dev /proc /sys", Within)
}

func isGit(abs string) bool {
	return strings.Contains(abs, "/.git/") || mayName(path.Base(abs), ".git")
}

// inHome returns abs relative to the home directory that holds it.
func inHome(abs string) (rel string, ok bool) {
	for _, homes := range [...]string{"/home/", "/users/"} {
		if rest, found := strings.CutPrefix(abs, homes); found {
			_, rel, _ = strings.Cut(rest, "/")
			return rel, true
		}
	}
	if Within(abs, "/root") {
		return strings.TrimPrefix(abs[len("/root"):], "/"), true
	}
	return "", false
}

// couldBe reports whether abs, which may be a glob, names one of the listed paths.
func couldBe(abs, list string) bool {
	if !isGlob(abs) {
		return words.In(abs, list)
	}
	return words.Any(abs, list, matches)
}

func isGlob(text string) bool { return strings.ContainsAny(text, "*?[") }

func matches(glob, name string) bool {
	ok, err := path.Match(glob, name)
	return ok && err == nil
}

// mayName reports whether an element is name or a glob that is aimed at it, which a bare * is not.
func mayName(element, name string) bool {
	return element == name || isGlob(element) && len(strings.Trim(element, "*?")) >= 2 &&
		(element[0] != '*' || name[0] != '.') && matches(element, name)
}
