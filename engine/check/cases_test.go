package check

import (
	"cmp"
	"slices"
	"testing"

	"usher/engine/pack"
)

func TestEachBuiltInCheckHasThirtyCasesThatAskTheModel(t *testing.T) {
	for name, k := range builtIns() {
		cases, _ := Cases.ReadFile("cases/" + k.Pack.Name + ".yaml")
		p, err := pack.Parse(slices.Concat(k.Pack.Source(), cases))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		seen, expected := map[string]bool{}, map[string]bool{}
		for _, c := range p.Cases {
			m := &model{script: always("", 0.5)}
			decide(t, k, string(c.Request), m)
			if len(m.asked) == 0 || seen[c.Name] || seen[string(c.Request)] {
				t.Errorf("%s: %q asks nothing, or is there twice", name, c.Name)
			}
			for _, request := range m.asked {
				if err := request.Validate(); err != nil {
					t.Errorf("%s: %q: %v", name, c.Name, err)
				}
			}
			seen[c.Name], seen[string(c.Request)], expected[cmp.Or(c.Choice, string(c.Verdict))] = true, true, true
		}
		if err := Fits(p); err != nil || len(p.Cases) < 30 || len(expected) < 2 {
			t.Errorf("%s has %d cases with %d outcomes: %v", name, len(p.Cases), len(expected), err)
		}
	}
}
