package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/engine/sim"
)

type codeBlock struct{ language, text string }

func codeBlocks(t *testing.T, page string) (blocks []codeBlock) {
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, codeBlock{found[1], found[2]})
	}
	return blocks
}

// shortens reports whether short is whole with some of its objects' members left out.
func shortens(short, whole gjson.Result) bool {
	switch {
	case short.IsObject():
		for name, member := range short.Map() {
			if !shortens(member, whole.Get(name)) {
				return false
			}
		}
		return true
	case short.IsArray():
		return whole.IsArray() && slices.EqualFunc(short.Array(), whole.Array(), shortens)
	}
	return short.Raw == whole.Raw
}

func TestTheChatGuidesExamplesGiveTheRepliesItShows(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", sim.Script{Rules: []sim.Rule{{Contains: []string{"money back"}, P: 0.9}, {Contains: []string{"is down"}, Choice: "ops", P: 0.9}}})
	var printed []byte
	shown := 0
	for _, block := range codeBlocks(t, "chat.md") {
		if block.language == "json" {
			if shown++; !shortens(gjson.Parse(block.text), gjson.ParseBytes(printed)) {
				t.Errorf("the guide shows %s and the server answers %s", block.text, printed)
			}
			continue
		}
		command := exec.CommandContext(t.Context(), "sh", "-ec", block.text)
		command.Env = harness.Environment(t.TempDir(), s.Admin().Env("support")...)
		var err error
		if printed, err = command.CombinedOutput(); err != nil || gjson.GetBytes(printed, "error").Exists() {
			t.Fatalf("%s: %v: %s", block.text, err, printed)
		}
	}
	if shown == 0 {
		t.Error("the guide shows no reply")
	}
}

func TestARoomBeatsTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "usher.yaml")
	asWindowsSavesIt := "\uFEFF" + strings.ReplaceAll(codeBlocks(t, "settings.md")[0].text, "\n", "\r\n")
	if err := os.WriteFile(file, []byte(asWindowsSavesIt), 0o600); err != nil {
		t.Fatal(err)
	}
	admin := harness.StartWith(t, harness.Options{
		Args: []string{"--config", file}, Env: []string{"ROOM_ROUTE_MODE=warn", "ROOM_SUMMON_MODE=warn", "ROOM_DECISION_MARGIN_MIN=0.3"},
	}).Admin()
	say := func(text string) harness.Reply {
		return admin.Post("/rooms/chat/messages", `{"text": "`+text+`", "author": {"id": "u", "kind": "user"}}`)
	}
	const modes = "decisions.[autoSummon.mode,routeModel.mode,notifyTriage.mode]"
	admin.Put("/rooms/chat", `{"decisions": {"autoSummon": {"mode": "off"}}}`).OK()
	say("sev1").WantField(modes, `["off","warn","enforce"]`).WantField("decisions.notifyTriage.result.priority", "10")
	admin.Put("/rooms/chat", `{"decisions": {"autoSummon": null}}`).OK()
	say("hi").WantField(modes, `["warn","warn","enforce"]`)
}
