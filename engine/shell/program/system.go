package program

import (
	"path"
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/paths"
	"usher/engine/shell/words"
)

func systemBehaviour(name string) func(*command) string {
	switch name {
	case "kill":
		return (*command).kill
	case "pkill":
		return (*command).pkill
	case "pgrep":
		return (*command).pgrep
	case "mounts":
		return (*command).mounts
	case "host":
		return (*command).host
	case "del":
		return (*command).deleteWindows
	case "fed":
		return (*command).fed
	}
	return nil
}

// namesUsher reports whether a process pattern is aimed at Usher, and not at something in a folder of that name.
func namesUsher(pattern string) bool {
	program, _, _ := strings.Cut(mark.Without(strings.ToLower(pattern), "^$[]*"), " ")
	return words.In(strings.Trim(path.Base(program), "."), "usher usher.exe")
}

func (c *command) kill() string {
	c.Note(effect.Changes)
	targets := c.Words
	switch {
	case len(targets) > 0 && words.In(targets[0], "-0 -l -L"):
		return ""
	case len(targets) > 1 && strings.HasPrefix(targets[0], "-"):
		if targets = targets[1:]; words.In(c.Words[0], "-s -n") {
			targets = targets[1:]
		}
	}
	if slices.Contains(targets, "-1") || slices.Contains(targets, "1") {
		c.Flag("system.kill")
	}
	if mark.Has(strings.Join(targets, ""), mark.OwnProcess) {
		c.Flag("usher.stop")
	}
	return ""
}

const vitalProcesses = "init systemd launchd sshd ssh dockerd containerd kubelet postgres mysqld mariadbd mongod redis-server nginx " +
	"networkmanager windowserver loginwindow xorg bash zsh sh . .*"

func (c *command) pkill() string {
	c.Note(effect.Changes)
	if slices.ContainsFunc(c.Operands, namesUsher) {
		c.Flag("usher.stop")
	}
	isVital := func(name string) bool { return name == "" || words.In(strings.ToLower(name), vitalProcesses) }
	if slices.ContainsFunc(c.Operands, isVital) || len(c.Operands) == 0 && c.Has("-u -U --user") {
		c.Flag("system.kill")
	}
	return ""
}

func (c *command) pgrep() string {
	if slices.ContainsFunc(c.Operands, namesUsher) {
		return mark.Unknown + mark.OwnProcess
	}
	return mark.Unknown
}

// mounts judges the host paths that a container is given.
func (c *command) mounts() string {
	for _, mount := range c.Values("-v --volume --mount") {
		source, _, _ := strings.Cut(mount, ":")
		for field := range strings.SplitSeq(mount, ",") {
			if key, value, _ := strings.Cut(field, "="); key == "source" || key == "src" {
				source = value
			}
		}
		switch p := c.Path(source); {
		case c.Places.IsOwn(p), p.Zone == paths.Outside && p.IsSecret():
			c.Read(p)
		case words.In(p.Abs, "/ /etc /root /dev"), path.Base(p.Abs) == "docker.sock":
			c.Flag("container.privileged")
		}
	}
	return ""
}

// host judges starting another agent, which finds its hooks and their settings through variables.
func (c *command) host() string {
	if c.SetAny("USHER_TOKEN USHER_ROOM USHER_URL") {
		c.Flag("usher.secrets")
	}
	if c.SetAny("HOME XDG_CONFIG_HOME XDG_STATE_HOME CLAUDE_CONFIG_DIR CODEX_HOME") {
		c.Flag("usher.hooks")
	}
	return c.unknown()
}

// fed flags the rule that the action names if a line of the program's input deletes something.
func (c *command) fed() string {
	for line := range strings.Lines(strings.ToLower(c.stdin + "\n" + c.Value("-e -c"))) {
		if verb, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "update "), " "); words.In(verb, "delete del rm rmdir mdelete deleteall drop truncate") {
			c.Flag(c.flags)
		}
	}
	return c.unknown()
}
