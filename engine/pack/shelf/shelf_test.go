package shelf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/chat"
	"usher/engine/check"
	"usher/engine/gate"
	"usher/engine/gate/resultcheck"
	"usher/engine/gate/session"
	"usher/engine/kind"
	"usher/engine/pack/shelf"
	"usher/engine/pack/trial"
	"usher/store/storetest"
)

func builtIn(t *testing.T) *shelf.Shelf {
	t.Helper()
	db := storetest.Open(t)
	ledger, err := session.Open(t.Context(), db)
	if err != nil {
		t.Fatal(err)
	}
	messages, err := chat.Open(t.Context(), db, ledger)
	if err != nil {
		t.Fatal(err)
	}
	return shelf.New(slices.Concat([]*kind.Kind{gate.NewGate(ledger), resultcheck.New(ledger), gate.NewApproveTool(ledger)}, messages.Kinds(), check.Kinds(nil)))
}

func TestEveryBuiltInPackCanBeCopiedWithItsCases(t *testing.T) {
	s := builtIn(t)
	for _, v := range s.BuiltIn() {
		if _, copied, err := s.With(t.Context(), shelf.Draft{Source: v.CopyAs("copy")}); err != nil || copied.Kind != v.Kind {
			t.Errorf("%s: %v", v.Name, err)
		}
	}
}

func TestTheCasesOfToolsAndMessagesAreLeftToTheModel(t *testing.T) {
	for _, v := range builtIn(t).BuiltIn() {
		k, err := v.Load()
		if err != nil {
			t.Fatal(v.Name, err)
		}
		if len(k.Pack.Questions) == 0 || slices.Contains(check.Names(), v.Kind) {
			continue
		}
		if len(k.Pack.Cases) < 30 {
			t.Errorf("%s has %d cases", v.Name, len(k.Pack.Cases))
		}
		for _, c := range k.Pack.Cases {
			prepared, err := trial.Prepare(t.Context(), k, c)
			if err != nil {
				t.Fatal(v.Name, c.Name, err)
			}
			facts, unaided := string(kind.Result(prepared.Facts)), prepared.Facts.Judge(prepared.Setup.Basis(false, nil))
			spared := c.Verdict == chat.Skip && (strings.Contains(facts, `"question"`) || strings.Contains(facts, `"answersAgent"`))
			if !prepared.AsksModel() || strings.Contains(facts, `"static"`) || spared {
				t.Errorf("%s, %s: code decides it: %s %v", v.Name, c.Name, facts, unaided.Reasons)
			}
		}
	}
}

func TestEveryCaseSurvivesThePlaygroundsForm(t *testing.T) {
	for _, v := range builtIn(t).BuiltIn() {
		k, err := v.Load()
		if err != nil {
			t.Fatal(v.Name, err)
		}
		for _, c := range append(slices.Clone(k.Pack.Cases), trial.QuestionsExample()) {
			form, err := trial.FormOf(c.Request, trial.TextPath(k.Pack, k.Pack.Cases))
			if err != nil {
				t.Fatal(v.Name, c.Name, err)
			}
			got, err := form.Body()
			if want := c.Request.Clone(); err != nil || got.Canonicalize() != nil || want.Canonicalize() != nil || !slices.Equal[jsontext.Value](got, want) {
				t.Errorf("%s, %s: got %s, %v\nwant %s", v.Name, c.Name, got, err, want)
			}
		}
	}
}

func TestEditsThatBreakAKindAreRefusedByLine(t *testing.T) {
	s := builtIn(t)
	for _, test := range []struct{ pack, from, to, line, want string }{
		{"gate", "- code: from_untrusted", "- code: renamed", "rules:", "from_untrusted is missing"},
		{"gate", "token.\n    firm: true", "token.\n    firm: false", "firm: false", "must stay firm"},
		{"gate", "      ask: [{question: secret_exposure, operator: gte, threshold: riskAsk}]\n", "", "", "conditions of secret_exposure"},
		{"gate", "Would this call reveal a password", "Is two plus two five, or a password", "secret_exposure:", "cannot be reworded"},
		{"gate", "injected, default: 0.70", "injected, default: 1", "injected, default: 1", "not raise it"},
		{"gate", "needs: userRequest", "needs: ''", "needs: ''", "needs: userRequest"},
		{"gate", "kind: gate\n", "kind: gate\nverdicts: [allow, deny, ask]\n", "", "Lower a verdict"},
		{"gate", "  secret_exposure:\n", "  secret_exposure:\n    scope: tool\n", "secret_exposure:", "Only a check"},
		{"gate", "kind: gate", "kind: gates", "kind: gates", "not a built-in kind"},
		{"gate", "name: copy", "name: gate", "name: gate", "built in"},
		{"gate", "{tool: Grep, ", "{", "request: {input: {pattern", "Name the tool"},
		{"approveTool", "ask: [{question: safe", "deny: [{question: safe", "deny: [", "only add an ask"},
		{"approveTool", "name: handoff", "name: other", "thresholds:", "threshold handoff"},
		{"checkResult", "[release, redact, withhold]", "[redact, release, withhold]", "verdicts:", "must stay"},
		{"routeModel", "      small:", "      medium:", "criteria:", "needs the options"},
		{"shouldRespond", "  should_respond:", "  route_model:", "questions:", "reads the answer to should_respond"},
		{"nlPolicy", "questions:\n", "questions:\n  extra: {type: noul, instructions: Is it long?}\n", "extra:", "never ask"},
		{"autoSummon", "handle: billing", "handle: two words", "handle: two words", "letters of any script"},
	} {
		v, err := s.Find(test.pack)
		if err != nil {
			t.Fatal(err)
		}
		source := strings.Replace(v.CopyAs("copy"), test.from, test.to, 1)
		line := "Line "
		if test.line != "" {
			above, _, _ := strings.Cut(source, test.line)
			line = fmt.Sprintf("Line %d:", strings.Count(above, "\n")+1)
		}
		_, _, err = s.With(t.Context(), shelf.Draft{Source: source})
		if err == nil || !strings.HasPrefix(err.Error(), line) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s with %q: got %v, want %q and %q", test.pack, test.to, err, line, test.want)
		}
	}
}

func TestASaveFromAnOvertakenVersionNamesWhoCameFirst(t *testing.T) {
	s := shelf.New(nil)
	var err error
	for _, author := range []string{"admin-1", "admin-2"} {
		if s, _, err = s.With(t.Context(), shelf.Draft{Source: shelf.Starter + "# " + author, Author: author}); err != nil {
			t.Fatal(err)
		}
	}
	for base, want := range []string{"already a pack", "admin-2 saved support-reply@2"} {
		if _, _, err := s.With(t.Context(), shelf.Draft{Source: shelf.Starter, Base: &base}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("from version %d: got %v", base, err)
		}
	}
}
