package coding

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/engine/pack/shelf"
	"usher/engine/sim"
)

func hearsRudeness(p float64) sim.Script {
	return sim.Script{Rules: []sim.Rule{{Question: "rude", Contains: []string{"wasting"}, P: p}}}
}

func TestTheDocumentedPackRunsAsAKindAndARoomRollsBack(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/packs.md")
	if err != nil {
		t.Fatal(err)
	}
	_, source, _ := strings.Cut(string(manual), "```yaml\n")
	source, _, _ = strings.Cut(source, "```")
	s := harness.Start(t)
	s.Connect("gpu", hearsRudeness(0.8))
	admin := s.Admin()
	admin.Put("/rooms/desk", `{"profiles": ["gpu"]}`).OK()
	decides := func(verdict, version string) {
		t.Helper()
		admin.Post("/rooms/desk/decisions/support-reply", `{"state": "Stop wasting time"}`).OK().WantField("verdict", verdict).WantField("packVersion", version)
	}

	admin.Put("/packs/other", source).Want(http.StatusBadRequest, "Line 1", "Make the two agree")
	admin.Put("/packs/support-reply", source).WantField("ref", "support-reply@1")
	admin.Put("/packs/support-reply", "\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n")).WantField("ref", "support-reply@1")
	decides("deny", "support-reply@1")
	admin.Put("/packs/support-reply", strings.Replace(source, "0.70", "0.90", 1)).WantField("ref", "support-reply@2")
	decides("allow", "support-reply@2")
	admin.Get("/packs/support-reply/versions").WantField("packs.#.version", "[2,1]")

	admin.Put("/rooms/desk", `{"decisions": {"support-reply": {"pack": "support-reply@3"}}}`).Want(http.StatusBadRequest, "support-reply@2")
	admin.Put("/rooms/desk", `{"decisions": {"gate": {"pack": "support-reply@1"}}}`).Want(http.StatusBadRequest, "decisions.gate.pack")
	admin.Put("/rooms/desk", `{"decisions": {"support-reply": {"pack": "support-reply@1"}}}`).OK()
	decides("deny", "support-reply@1")

	admin.Put("/rooms/desk", `{"decisions": {"support-reply": {"pack": null, "thresholds": {"deny": 0.5}}}}`).OK()
	renamed := strings.NewReplacer("name: deny", "name: high", "threshold: deny", "threshold: high").Replace(source)
	admin.Put("/packs/support-reply", renamed).Want(http.StatusConflict, "desk", "thresholds.deny")
	admin.Do(http.MethodDelete, "/packs/support-reply", "").Want(http.StatusConflict, "desk")
	admin.Put("/rooms/desk", `{"decisions": {"support-reply": null}}`).OK()
	admin.Do(http.MethodDelete, "/packs/support-reply", "").OK()
	admin.Post("/rooms/desk/decisions/support-reply", `{"state": "x"}`).Want(http.StatusNotFound, "unknown_kind")
	if got := admin.Get("/packs/support-reply@1").OK().Body; got != source {
		t.Errorf("a deleted version reads:\n%s", got)
	}
	admin.Put("/packs/support-reply", source).WantField("ref", "support-reply@3")
}

func TestAnEditedGateReachesOtherReplicasAndOutlivesARestart(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	other := harness.StartWith(t, harness.Options{DatabaseURL: s.DatabaseURL})
	s.Connect("gpu", sim.Script{Rules: []sim.Rule{{Question: "destructive", P: 0.4}}})
	admin := s.Admin()
	original := admin.Get("/packs/gate").Want(http.StatusOK, "\ncases:\n").Body
	admin.Put("/packs/gate", original).Want(http.StatusBadRequest, "kind: gate")
	copied := strings.Replace(original, "name: gate", "name: strict\nkind: gate", 1)
	admin.Put("/packs/strict", strings.Replace(copied, "firm: true", "firm: false", 1)).Want(http.StatusBadRequest, "Line ", "fixed protections")
	admin.Put("/packs/strict", strings.Replace(copied, "default: 0.55", "default: 0.3", 1)).OK()
	admin.Put("/rooms/code", `{"profiles": ["gpu"]}`).OK()
	call := harness.ShellCall("./tidy")
	admin.Post("/rooms/code/decisions/gate", call).WantField("verdict", "allow")
	admin.Post("/rooms/code/decisions/strict", call).Want(http.StatusNotFound)

	admin.Put("/rooms/code", `{"decisions": {"gate": {"pack": "strict@1"}}}`).OK()
	harness.Eventually(t, "the pin on the other replica", func() bool {
		return other.Admin().Post("/rooms/code/decisions/gate", call).Field("packVersion").Str == "strict@1"
	})
	s.Stop()
	s.StartAgain()
	admin.Post("/rooms/code/decisions/gate", call).WantField("verdict", "ask").WantField("packVersion", "strict@1")
}

func TestARunawayPackIsRefused(t *testing.T) {
	t.Parallel()
	source := "name: big\na0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		source += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	admin := harness.Start(t).Admin()
	admin.Put("/packs/big", source).Want(http.StatusBadRequest, "aliases")
	admin.Put("/packs/big", strings.Repeat("# padding\n", 60_000)).Want(http.StatusRequestEntityTooLarge, "512 KiB")
}

func TestEvalComparesProfilesAndRecordsNothing(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	sharp := s.Connect("sharp", hearsRudeness(0.9))
	s.Connect("deaf", sim.Script{})
	s.Connect("down", sim.Script{Fault: sim.HTML})
	admin := s.Admin()
	file := filepath.Join(t.TempDir(), "reply.yaml")
	if err := os.WriteFile(file, []byte(shelf.Starter), 0o600); err != nil {
		t.Fatal(err)
	}
	usher := func(args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: args, Env: admin.Env("")})
	}
	usher("eval", file, "--profile", "sharp").Want(0, "2 of 2 (100%)", "simulated")
	usher("pack", "put", file).Want(0, "support-reply@1")
	usher("pack").Want(0, "gate@1", "support-reply@1")
	usher("pack", "get", "support-reply@1").Want(0, "blames the customer")
	usher("eval", "support-reply", "--profile", "sharp,deaf").Want(1, "deaf: blames the customer: expected deny, got allow", "1 of 2 (50%)")
	if sharp.Requests() != 4 {
		t.Errorf("two runs of two cases made %d requests", sharp.Requests())
	}
	usher("eval", "support-reply", "--profile", "deaf", "--min", "0.5").Want(0)
	usher("eval", "support-reply").Want(2, "down left 2 unscored")
	usher("eval", "support-reply", "--profile", "nobody").Want(2, `no profile "nobody"`)

	// A failed call gives ask, which must not pass for agreement.
	report := admin.Post("/evals", `{"pack": "approveTool", "profiles": ["down", "deaf"]}`).OK().
		WantField("profiles.0.agreed", "0").WantField("cases.0.answers.0.verdict", "ask").WantField("cases.0.verdict", "ask").WantField("profiles.1.unscored", "0")
	if report.Field("profiles.1.inputTokens").Int() == 0 || report.Field("profiles.1.medianMs").Float() == 0 {
		t.Errorf("no tokens or latency: %s", report.Field("profiles.1").Raw)
	}
	s.Connect("eager", sim.Script{Rules: []sim.Rule{{Question: "should_respond", Choice: "speak", P: 0.9}, {Question: "auto_summon", Choice: "deploy", P: 0.9}}})
	admin.Post("/evals", `{"pack": "shouldRespond", "profiles": ["eager"]}`).WantField("cases.0.answers.0.standing", "agreed")
	admin.Post("/evals", `{"pack": "autoSummon", "profiles": ["eager"]}`).WantField("cases.0.answers.0.standing", "otherChoice")
	if dump := s.Dump(); strings.Contains(dump, "approveTool@1") || strings.Contains(dump, "may be able to help") {
		t.Error("a dry run left a record")
	}
}
