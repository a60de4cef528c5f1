package hook

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"mvdan.cc/sh/v3/shell"
	"mvdan.cc/sh/v3/syntax"

	"usher/engine/hook/settings"
)

// layout is where and how a host lists its hooks.
type layout struct {
	dir, userFile, projectFile string
	// dirVariable names the environment variable that moves dir.
	dirVariable string
	// flat lists handlers directly under an event. Otherwise they stand in groups, each with a matcher.
	flat               bool
	matcher, onFailure string
	milliseconds       bool
	// The host runs no hook while the setting offSwitch is offValue.
	offSwitch, offValue string
}

type handler struct {
	Type       string `json:"type,omitzero"`
	Command    string `json:"command"`
	Timeout    int64  `json:"timeout"`
	OnFailure  string `json:"onFailure,omitzero"`
	FailClosed bool   `json:"failClosed,omitzero"`
}

type handlerGroup struct {
	Matcher string    `json:"matcher,omitzero"`
	Hooks   []handler `json:"hooks"`
}

// hostMargin is how much longer the host waits than the hook works.
const hostMargin = 10 * time.Second

// timeout allows for the model and, where the host cannot ask, for a person.
func (t trigger) timeout() time.Duration {
	switch {
	case t.stage == prompt, t.stage == answered:
		return 10 * time.Second
	case t.stage == beforeTool && !t.canAsk, t.stage == turnEnd:
		return 170 * time.Second
	}
	return 50 * time.Second
}

// installedTriggers leaves a static hook out of prompts, which it has no use for, and has answers only to verify them.
func (h *Host) installedTriggers(static, verify bool) []trigger {
	return slices.DeleteFunc(slices.Clone(h.triggers), func(t trigger) bool {
		return static && t.stage == prompt || (static || !verify) && (t.stage == answered || t.stage == turnEnd)
	})
}

// entry is what goes in an event's list. An empty loginFile makes the hook static.
func (h *Host) entry(t trigger, binary, loginFile string, verify bool) (jsontext.Value, error) {
	args := []string{binary, "hook", "--client", h.Name, "--event", t.name, "--static"}
	if loginFile != "" {
		args = append(args[:len(args)-1], "--timeout", fmt.Sprintf("%.0fs", t.timeout().Seconds()), "--login", loginFile)
		if verify {
			args = append(args, "--verify")
		}
	}
	for i, arg := range args {
		var err error
		if args[i], err = syntax.Quote(arg, syntax.LangPOSIX); err != nil {
			return nil, fmt.Errorf("the path %q cannot be written in a command", arg)
		}
	}
	run := handler{Command: strings.Join(args, " "), Timeout: (t.timeout() + hostMargin).Milliseconds()}
	if !h.layout.milliseconds {
		run.Timeout /= 1000
	}
	if h.layout.flat {
		run.FailClosed = t.stage == beforeTool
		return json.Marshal(run)
	}
	run.Type = "command"
	group := handlerGroup{Matcher: h.layout.matcher}
	switch t.stage {
	case beforeTool:
		run.OnFailure = h.layout.onFailure
	case prompt, turnEnd:
		group.Matcher = ""
	}
	group.Hooks = []handler{run}
	return json.Marshal(group)
}

// addEntries makes Usher's entries those of this install, and leaves all others as they are.
func (h *Host) addEntries(doc *settings.Document, binary, loginFile string, verify bool) error {
	h.removeEntries(doc, binary)
	if h.layout.flat && !doc.Get("version").Exists() {
		doc.Add("", "version", jsontext.Value("1"))
	}
	if !doc.Get("hooks").Exists() {
		doc.Add("", "hooks", jsontext.Value("{}"))
	}
	if !doc.Get("hooks").IsObject() {
		return errors.New(`"hooks" must be an object`)
	}
	for _, t := range h.installedTriggers(loginFile == "", verify) {
		list := "hooks." + t.name
		if !doc.Get(list).Exists() {
			doc.Add("hooks", t.name, jsontext.Value("[]"))
		}
		if !doc.Get(list).IsArray() {
			return fmt.Errorf("%q must be a list", list)
		}
		entry, err := h.entry(t, binary, loginFile, verify)
		if err != nil {
			return err
		}
		doc.Add(list, "", entry)
	}
	return nil
}

// removeEntries also removes each group, list and object that this leaves empty.
func (h *Host) removeEntries(doc *settings.Document, binary string) (removed int) {
	for _, found := range slices.Backward(h.entries(doc, binary)) {
		doc.Remove(found.path)
		removed++
		if found.group != "" && doc.Len(found.group+".hooks") == 0 {
			doc.Remove(found.group)
		}
		for _, container := range []string{"hooks." + found.event, "hooks"} {
			if doc.Len(container) == 0 {
				doc.Remove(container)
			}
		}
	}
	return removed
}

// foundEntry is a handler that runs usher hook.
type foundEntry struct {
	event, group, path string
	args               []string
}

func (h *Host) entries(doc *settings.Document, binary string) []foundEntry {
	var entries []foundEntry
	consider := func(event, group, path string) {
		args, err := shell.Fields(doc.Get(path+".command").Str, nil)
		if err == nil && len(args) > 1 && args[1] == "hook" && (args[0] == binary || filepath.Base(args[0]) == "usher") {
			entries = append(entries, foundEntry{event, group, path, args})
		}
	}
	for _, t := range h.triggers {
		for i := range doc.Len("hooks." + t.name) {
			path := "hooks." + t.name + "." + strconv.Itoa(i)
			if h.layout.flat {
				consider(t.name, "", path)
			}
			for j := range doc.Len(path + ".hooks") {
				consider(t.name, path, path+".hooks."+strconv.Itoa(j))
			}
		}
	}
	return entries
}
