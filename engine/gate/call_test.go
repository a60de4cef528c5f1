package gate

import (
	"testing"

	"usher/engine/gate/toolpolicy"
	"usher/engine/kind"
)

func TestDeclarationsFillOnlyWhatTheAnalysisCannotKnow(t *testing.T) {
	all := []string{"*"}
	none, readOnly, both := toolpolicy.Policy{}, toolpolicy.Policy{ReadOnly: all}, toolpolicy.Policy{ReadOnly: all, Internal: all}
	const (
		read    = `{"tool": "Read", "input": {"file_path": "notes.md"}}`
		unknown = `{"tool": "crm_lookup", "input": {"id": 7}}`
		fetch   = `{"tool": "WebFetch", "input": {"url": "https://example.com"}}`
	)
	for _, c := range []struct {
		request string
		policy  toolpolicy.Policy
		inert   bool
	}{
		{read, none, true},
		{read, toolpolicy.Policy{External: all}, false},
		{unknown, none, false},
		{unknown, readOnly, true},
		{fetch, readOnly, false},
		{fetch, both, true},
		{`{"tool": "Bash", "input": {"command": "touch notes.md"}}`, both, false},
	} {
		analysed, err := analyse(&kind.Input{Body: []byte(c.request)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := analysed.isInert(&c.policy); got != c.inert {
			t.Errorf("%s under %+v: inert is %v", c.request, c.policy, got)
		}
	}
}
