package app

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"usher/engine/chat"
	"usher/engine/check"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/gate"
	"usher/engine/gate/resultcheck"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/text/decode"
)

// LoadDefaults reads what the environment and the file at path, if one is given, say for every room.
// What depends on the kinds' packs is for the catalog to check.
func LoadDefaults(path string, lookup func(name string) (string, bool)) (*room.Defaults, error) {
	defaults := new(room.Defaults)
	if path != "" {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if defaults.File, err = parseFile(source); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	for _, v := range variables() {
		// Compose files pass an unset variable as an empty one.
		value, set := lookup(v.name)
		if value = strings.TrimSpace(value); value == "" && (!set || !v.threshold) {
			continue
		}
		if err := v.set(defaults, value); err != nil {
			return nil, fault.Under(v.name, err)
		}
	}
	return defaults, nil
}

func parseFile(source []byte) (room.Decisions, error) {
	var file struct {
		Decisions room.Decisions `json:"decisions"`
	}
	lines, err := decode.YAML(source, &file)
	if err != nil {
		return room.Decisions{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(file.Decisions.Kinds)) {
		// In a file there is nothing for null to reset, so a key with no value is a slip.
		settings := file.Decisions.Kinds[name]
		for key, empty := range map[string]bool{"mode": settings.Mode == "", "marginMin": settings.MarginMin == nil, "sample": settings.Sample == nil} {
			path := "decisions." + name + "." + key
			if _, written := lines[path]; written && empty {
				return room.Decisions{}, lines.Locate(fault.Field(path, "This is empty. Give it a value, or remove it."))
			}
		}
	}
	return file.Decisions, lines.Locate(fault.Under("decisions", file.Decisions.Check()))
}

// variable is one setting of the environment.
type variable struct {
	name string
	set  func(*room.Defaults, string) error
	// threshold marks a variable that is refused when it is empty.
	threshold bool
}

func variables() []variable {
	return []variable{
		{name: "ROOM_FLOOR_MODE", set: modeOf(chat.ShouldRespond, chat.FloorModes())},
		{name: "ROOM_TOOL_DECISION_MODE", set: modeOf(gate.ApproveToolName, kind.UsualModes())},
		{name: "ROOM_ROUTE_MODE", set: modeOf(chat.RouteModel, kind.UsualModes())},
		{name: "ROOM_NOTIFY_MODE", set: modeOf(chat.NotifyTriage, kind.UsualModes())},
		{name: "ROOM_SUMMON_MODE", set: modeOf(chat.AutoSummon, kind.UsualModes())},
		{name: "ROOM_NL_POLICY_MODE", set: modeOf(chat.NLPolicy, kind.UsualModes())},
		{name: "ROOM_DECISION_MARGIN_MIN", set: setMargins, threshold: true},
		{name: "ROOM_NL_POLICY", set: func(d *room.Defaults, text string) error {
			d.NLPolicy = text
			return room.CheckPolicyText("", text)
		}},
		{name: "ROOM_LLM_SMALL_MODEL", set: func(d *room.Defaults, model string) error {
			d.Environment.Edit(chat.RouteModel, func(k *room.KindSettings) { k.SmallModel = &model })
			return d.Environment.Kinds[chat.RouteModel].CheckChatOptions()
		}},
		{name: "ROOM_DECISIONS_LABELS", set: func(d *room.Defaults, text string) (err error) {
			d.Environment.LabelsOptIn, err = parseSwitch(text)
			return err
		}},
		{name: "SYSTEM_ONE_AUTO_HANDOFF", set: func(d *room.Defaults, text string) (err error) {
			d.Environment.Edit(gate.ApproveToolName, func(k *room.KindSettings) { k.AutoHandoff, err = parseSwitch(text) })
			return err
		}},
		{name: "SYSTEM_ONE_CASCADE", set: setCascade},
	}
}

func modeOf(kindName string, modes []decision.Mode) func(*room.Defaults, string) error {
	return func(d *room.Defaults, text string) error {
		mode := decision.Mode(strings.ToLower(text))
		if !slices.Contains(modes, mode) {
			return fmt.Errorf("%q is not a mode of %s; use one of %v", text, kindName, modes)
		}
		d.Environment.Edit(kindName, func(k *room.KindSettings) { k.Mode = mode })
		return nil
	}
}

func parseSwitch(text string) (*bool, error) {
	switch strings.ToLower(text) {
	case "true", "1", "yes", "on":
		return new(true), nil
	case "false", "0", "no", "off":
		return new(false), nil
	}
	return nil, fmt.Errorf("%q is neither true nor false", text)
}

// setMargins reads one margin for every kind, margins by kind, or both.
func setMargins(d *room.Defaults, text string) error {
	const everyKind = ""
	kinds := []string{chat.ShouldRespond, gate.ApproveToolName, chat.RouteModel, chat.NotifyTriage, chat.AutoSummon, chat.NLPolicy, gate.Name, resultcheck.Name}
	kinds = append(kinds, check.Names()...)
	margins := map[string]*float64{}
	for i, item := range strings.Split(strings.TrimSuffix(text, ","), ",") {
		name, number, named := strings.Cut(item, "=")
		if !named && i > 0 && !strings.Contains(item, ".") {
			return fmt.Errorf("%q has a comma where a number may need a point; write 0.15, or shouldRespond=0.2,routeModel=0.1", text)
		}
		if name = strings.TrimSpace(name); !named {
			name, number = everyKind, item
		} else if !slices.Contains(kinds, name) {
			return fmt.Errorf("%q is not a kind of decision; use one of %v", name, kinds)
		}
		margin, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		switch whose := cmp.Or(name, "every kind"); {
		case strings.TrimSpace(number) == "":
			return fmt.Errorf("the margin of %s is empty; give a number from 0 to 1, or leave it out", whose)
		case margins[name] != nil:
			return fmt.Errorf("the margin of %s is given twice; keep one", whose)
		case err != nil || !(margin >= 0 && margin <= 1):
			return fmt.Errorf("the margin of %s is %q; give a number from 0 to 1, as in 0.15 or shouldRespond=0.2,routeModel=0.1", whose, number)
		}
		margins[name] = &margin
	}
	for _, name := range kinds {
		if margin := cmp.Or(margins[name], margins[everyKind]); margin != nil {
			d.Environment.Edit(name, func(k *room.KindSettings) { k.MarginMin = margin })
		}
	}
	return nil
}

func setCascade(d *room.Defaults, text string) error {
	d.Cascade = strings.Split(text, "_then_")
	for i, name := range d.Cascade {
		if room.CheckID("", name) != nil || slices.Index(d.Cascade, name) < i || i == room.MaxProfiles {
			return fmt.Errorf("%q is not a cascade; join the names of up to %d different profiles with _then_, as in clm_then_jev", text, room.MaxProfiles)
		}
	}
	return nil
}
