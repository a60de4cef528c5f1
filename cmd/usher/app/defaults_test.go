package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"usher/engine/kind"
	"usher/engine/room"
)

func load(t *testing.T, yaml string, variables ...string) (*room.Defaults, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "usher.yaml")
	if err := os.WriteFile(path, []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadDefaults(path, func(name string) (string, bool) {
		for _, variable := range variables {
			if value, ok := strings.CutPrefix(variable, name+"="); ok {
				return value, true
			}
		}
		return "", false
	})
}

func TestEachVariableSetsItsOwnValue(t *testing.T) {
	for variable, want := range map[string]string{
		"ROOM_FLOOR_MODE=invoke_only":              `{"shouldRespond":{"mode":"invoke_only"}}`,
		"ROOM_TOOL_DECISION_MODE=warn":             `{"approveTool":{"mode":"warn"}}`,
		"ROOM_ROUTE_MODE= Enforce\r":               `{"routeModel":{"mode":"enforce"}}`,
		"ROOM_ROUTE_MODE=":                         `{}`,
		"ROOM_NOTIFY_MODE=off":                     `{"notifyTriage":{"mode":"off"}}`,
		"ROOM_SUMMON_MODE=enforce":                 `{"autoSummon":{"mode":"enforce"}}`,
		"ROOM_NL_POLICY_MODE=warn":                 `{"nlPolicy":{"mode":"warn"}}`,
		"ROOM_DECISION_MARGIN_MIN=routeModel = 0,": `{"routeModel":{"marginMin":0}}`,
		"ROOM_LLM_SMALL_MODEL=tiny-1":              `{"routeModel":{"smallModel":"tiny-1"}}`,
		"ROOM_DECISIONS_LABELS=false":              `{"labelsOptIn":false}`,
		"SYSTEM_ONE_AUTO_HANDOFF=1":                `{"approveTool":{"autoHandoff":true}}`,
	} {
		defaults, err := load(t, "", variable)
		if err != nil {
			t.Fatal(err)
		}
		if got := string(kind.Result(defaults.Environment)); got != want {
			t.Errorf("%s gives %s, want %s", variable, got, want)
		}
	}
}

func TestAKindsOwnMarginBeatsTheOneForEveryKind(t *testing.T) {
	defaults, err := load(t, "", "ROOM_DECISION_MARGIN_MIN=shouldRespond=0.2, 0.3")
	if err != nil {
		t.Fatal(err)
	}
	if kinds := defaults.Environment.Kinds; *kinds["shouldRespond"].MarginMin != 0.2 || *kinds["autoSummon"].MarginMin != 0.3 {
		t.Errorf("got %s", kind.Result(kinds))
	}
}

func TestABadVariableIsRefusedByName(t *testing.T) {
	for _, variable := range []string{
		"ROOM_FLOOR_MODE=enforce", "ROOM_ROUTE_MODE=keyword", "ROOM_DECISIONS_LABELS=maybe", "SYSTEM_ONE_AUTO_HANDOFF=2",
		"SYSTEM_ONE_CASCADE=clm,jev", "SYSTEM_ONE_CASCADE=clm_then_", "SYSTEM_ONE_CASCADE=clm_then_clm",
		"ROOM_DECISION_MARGIN_MIN=", "ROOM_DECISION_MARGIN_MIN=routeModel=", "ROOM_DECISION_MARGIN_MIN=router=0.1",
		"ROOM_DECISION_MARGIN_MIN=15", "ROOM_DECISION_MARGIN_MIN=NaN", "ROOM_DECISION_MARGIN_MIN=0,1", "ROOM_DECISION_MARGIN_MIN=routeModel=0,1",
	} {
		name, _, _ := strings.Cut(variable, "=")
		if _, err := load(t, "", variable); err == nil || !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("%s: got %v", variable, err)
		}
	}
}

func TestTheFileCannotNameAChallenger(t *testing.T) {
	defaults, err := load(t, "decisions:\n  challenger: hosted\n")
	if err == nil {
		_, err = kind.NewCatalog(defaults)
	}
	if err == nil || !strings.Contains(err.Error(), "Only a room") {
		t.Errorf("got %v", err)
	}
}

func TestASlipInTheFileIsRefusedWithItsLine(t *testing.T) {
	for yaml, want := range map[string]string{
		"decisions:\n  routeModel:\n    marginMin:\n":  "Line 3: decisions.routeModel.marginMin",
		"decisions:\n  routeModel:\n    mode: ''\n":    "Line 3: decisions.routeModel.mode",
		"decisions:\n  routeModel:\n    mdoe: off\n":   "Line 3: decisions.routeModel.mdoe",
		"# Usher\ndecisions:\n  keepInputsDays: 900\n": "Line 3: decisions.keepInputsDays",
	} {
		if _, err := load(t, yaml); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", yaml, err, want)
		}
	}
}
