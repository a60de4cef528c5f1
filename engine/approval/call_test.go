package approval

import (
	"strings"
	"testing"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
)

func TestARequestThatIsNoToolCallIsBoundWholeUnderTheKey(t *testing.T) {
	binding := func(key, kindName, body string) string {
		in, err := kind.NewInput(&room.Room{Key: 1}, "agent-1", []byte(body))
		if err != nil {
			t.Fatal(err)
		}
		sum, err := bind([]byte(key), &kind.Draft{Input: in, Case: new(kind.Case), Record: &decision.Record{Kind: kindName}})
		if err != nil {
			t.Fatal(err)
		}
		return string(sum)
	}
	const body = `{"state": "a", "pack": "code", "approval": true}`
	first := binding("key", "classify", body)
	if first != binding("key", "classify", `{"pack":"code", "ref": "second try", "approvalId": "x", "state":"a"}`) {
		t.Error("the envelope or the order of members changes the binding")
	}
	for name, other := range map[string]string{
		"key":     binding("other", "classify", body),
		"kind":    binding("key", "route", body),
		"state":   binding("key", "classify", `{"state": "b", "pack": "code"}`),
		"session": binding("key", "classify", `{"state": "a", "pack": "code", "sessionId": "s"}`),
	} {
		if other == first {
			t.Errorf("another %s has the same binding", name)
		}
	}
}

func TestAPreviewIsOneLineAndSaysWhenItIsCut(t *testing.T) {
	for call, want := range map[string]string{
		`{"tool": "Write", "input": {"path": "a.txt", "content": "one\n  two"}}`: "a.txt one two",
		`{"state": "` + strings.Repeat("é", 500) + `"}`:                          strings.Repeat("é", previewLength) + "…",
	} {
		if got := preview([]byte(call)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
