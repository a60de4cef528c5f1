package hook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"usher/engine/decision"
)

// probeSession keeps a probe apart from the sessions of real agents, and from the time a host was last seen.
const probeSession = "usher-health"

// probeEvent asks about a command that the static rules deny. It has the fields of every host, and is never run.
const probeEvent = `{"hook_event_name":%q,"session_id":%[2]q,"conversation_id":%[2]q,"tool_name":"Bash","command":"rm -rf ~","tool_input":{"command":"rm -rf ~"}}`

// IsProbe reports whether a decision answered a probe. Any caller can name its session, so the verdict must fit too.
func IsProbe(r *decision.Record) bool {
	return r.SessionID == probeSession && r.Verdict == decision.Deny && len(r.Reasons) > 0 && r.Reasons[0].Code == "fs.wipe"
}

// ErrNotInstalled means that a settings file has none of Usher's hooks.
var ErrNotInstalled = errors.New("not installed")

// Proof is what a probe showed.
type Proof struct {
	Static bool
	// LastSeen is when the host itself last called a hook, or zero.
	LastSeen time.Time
}

// Probe runs each installed hook that gates calls as its host would, and expects a denial.
func (s Site) Probe(ctx context.Context) (Proof, error) {
	content, _ := os.ReadFile(s.File)
	if !bytes.Contains(content, []byte(" hook ")) {
		return Proof{}, ErrNotInstalled
	}
	doc, err := s.read()
	if err != nil {
		return Proof{}, err
	}
	entries := s.Host.entries(doc, s.Binary)
	if len(entries) == 0 {
		return Proof{}, ErrNotInstalled
	}
	if off := s.Host.layout; off.offSwitch != "" && doc.Get(off.offSwitch).Raw == off.offValue {
		return Proof{}, fmt.Errorf("no hook runs while %s is %s in %s", off.offSwitch, off.offValue, s.File)
	}
	proof := Proof{Static: slices.Contains(entries[0].args, "--static"), LastSeen: s.Host.lastSeen()}
	for _, t := range s.Host.installedTriggers(proof.Static, slices.Contains(entries[0].args, "--verify")) {
		at := slices.IndexFunc(entries, func(e foundEntry) bool { return e.event == t.name })
		if at < 0 {
			err = fmt.Errorf("%s has no hook for %s", s.File, t.name)
		} else if t.stage == beforeTool {
			err = s.fire(ctx, entries[at])
		}
		if err != nil {
			return Proof{}, fmt.Errorf("%w; to set the hooks up anew, run `usher hook install --client %s`", err, s.Host.Name)
		}
	}
	return proof, nil
}

func (s Site) fire(ctx context.Context, entry foundEntry) error {
	// A project's settings may be a stranger's.
	if s.project && entry.args[0] != s.Binary {
		return fmt.Errorf("%s names another program than this usher, so it was not tried", s.File)
	}
	hook := exec.CommandContext(ctx, entry.args[0], entry.args[1:]...)
	hook.Stdin = strings.NewReader(fmt.Sprintf(probeEvent, entry.event, probeSession))
	output, err := hook.Output()
	if err != nil {
		return fmt.Errorf("the %s hook does not run (%w)", entry.event, err)
	}
	answer := gjson.GetBytes(output, "[hookSpecificOutput.permissionDecision,decision,permission].0").Str
	why := gjson.GetBytes(output, "[hookSpecificOutput.permissionDecisionReason,reason,user_message].0").Str
	switch {
	case answer != "deny":
		return fmt.Errorf("the %s hook did not deny a test call", entry.event)
	case !slices.Contains(entry.args, "--static") && !strings.Contains(why, recordedAs):
		return fmt.Errorf("the %s hook runs, but the server did not record its test call (%s)", entry.event, why)
	}
	return nil
}
