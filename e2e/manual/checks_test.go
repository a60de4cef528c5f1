package manual

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/engine/sim"
)

func startChecks(t *testing.T) (*harness.Server, *harness.Endpoint) {
	server := harness.Start(t)
	model := server.Connect("gpu", sim.Script{})
	server.Admin().Put("/rooms/dev", harness.Team).OK()
	server.Admin().Put("/rooms/dev", `{"profiles": ["gpu"]}`).OK()
	return server, model
}

func TestTheCheckGuidesExamplesGiveTheRepliesTheyShow(t *testing.T) {
	t.Parallel()
	server, model := startChecks(t)
	model.SetScript(sim.Script{Rules: []sim.Rule{
		{Question: "credential_theft", P: 0.9}, {Question: "support", Choice: "contradicted", P: 0.9}, {Question: "stale", P: 0.9},
		{Question: "present", P: 0.9}, {Question: "conflict", P: 0.9}, {Choice: "motorway", P: 0.9}, {Question: "defect", Contains: []string{"crack"}, P: 0.9},
	}})
	const png = "\x89PNG\r\n\x1a\n"
	dir := harness.WriteFiles(t, t.TempDir(), map[string]string{"screen.png": png, "weld.png": png})
	var printed []byte
	shown := 0
	for _, block := range slices.Concat(codeBlocks(t, "checks.md"), codeBlocks(t, "assessments.md")) {
		if block.language == "json" {
			if shown++; !shortens(gjson.Parse(block.text), gjson.ParseBytes(printed)) {
				t.Errorf("the guide shows %s and the command prints %s", block.text, printed)
			}
			continue
		}
		command := exec.CommandContext(t.Context(), "sh", "-c", `PATH="$0:$PATH"; `+block.text, filepath.Dir(harness.Binary(t)))
		command.Dir, command.Env = dir, harness.Environment(t.TempDir(), server.As("agent-1").Env("dev")...)
		printed, _ = command.CombinedOutput() // The exit code is the verdict.
	}
	if shown == 0 {
		t.Error("the guides show no reply")
	}
}

func TestTheFormatGuidesPacksRunWithNoGo(t *testing.T) {
	t.Parallel()
	server, model := startChecks(t)
	model.SetScript(sim.Script{Rules: []sim.Rule{{Question: "rude", Contains: []string{"Learn to read"}, P: 0.9}}})
	env := server.Admin().Env("dev")
	for i, name := range []string{"refund", "venues"} {
		dir := harness.WriteFiles(t, t.TempDir(), map[string]string{"pack.yaml": codeBlocks(t, "pack-format.md")[i].text})
		harness.Run(t, harness.Command{Args: []string{"pack", "put", "pack.yaml"}, Dir: dir, Env: env}).Want(0, name)
	}
	run := func(args ...string) harness.Result { return harness.Run(t, harness.Command{Args: args, Env: env}) }
	run("check", "refund", "--input", `{"ticket": {"reply": "Learn to read."}}`).Want(1, "rude")
	run("check", "refund", "--input", `{"ticket": {"reply": "Sorry.", "body": "Learn to read."}}`).Want(0)
	run("classify", "--pack", "refund", "--state", "No ticket").Want(2, "ticket.reply")
	run("check", "venues", "--input", `{"venues": {"loft": {"seats": 20}, "hall": {"seats": 80}}, "needs": "seats >= 50"}`).Want(0, `suitable: ["hall"]`)
}
