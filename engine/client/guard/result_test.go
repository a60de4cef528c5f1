package guard

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"usher/engine/client"
	"usher/engine/decision"
	"usher/engine/gate/resultcheck"
)

func TestSplittingLosesNothingAndCutsNoCharacter(t *testing.T) {
	for _, unit := range []string{"A paragraph.\n\n", "line\n", "word ", "語"} {
		text := strings.Repeat(unit, 5*maxPieceBytes/2/len(unit))
		pieces := split(text)
		for _, piece := range pieces {
			if len(piece) > maxPieceBytes || !utf8.ValidString(piece) || !strings.HasSuffix(piece, unit) {
				t.Errorf("%q: a piece has %d bytes and ends in %q", unit, len(piece), piece[len(piece)-8:])
			}
		}
		if len(pieces) != 3 || strings.Join(pieces, "") != text {
			t.Errorf("%q: %d pieces do not make the text", unit, len(pieces))
		}
	}
}

func TestAnUnansweredResultIsWithheldIfItCannotBeKept(t *testing.T) {
	for home, want := range map[string]string{t.TempDir(): "Plain text.", os.DevNull: Withheld + "\n"} {
		t.Setenv("XDG_STATE_HOME", home)
		got := Offline(errors.New("no token"), "s").Check(t.Context(), Result{Text: "Plain text."})
		if got.Text != want || got.Decision.Checked || !Pending(got.Decision) || (got.Decision.Verdict == resultcheck.Release) != (home != os.DevNull) {
			t.Errorf("%s: got %q and %+v", home, got.Text, got.Decision)
		}
	}
}

func TestAnIdleSessionsFilesAreForgotten(t *testing.T) {
	sessions := t.TempDir()
	idle, active := state(filepath.Join(sessions, "idle")), state(filepath.Join(sessions, "active"))
	longAgo := time.Now().Add(-forgetAfter - time.Hour)
	err := errors.Join(idle.write("a", nil), active.write("a", nil), os.Chtimes(string(idle), longAgo, longAgo), state(filepath.Join(sessions, "new")).write("a", nil))
	if err != nil || len(idle.list("")) != 0 || len(active.list("")) != 1 {
		t.Errorf("idle has %v, active has %v, error %v", idle.list(""), active.list(""), err)
	}
}

// answering is a server that allows every call, and gives one answer about every result.
func answering(t *testing.T, aboutResults string) *client.Client {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := `{"verdict": "allow", "recorded": true}`
		if strings.HasSuffix(r.URL.Path, resultcheck.Name) {
			answer = aboutResults
		}
		_, _ = io.WriteString(w, answer)
	}))
	t.Cleanup(server.Close)
	c, err := client.New(client.Config{URL: server.URL, Room: "dev"})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAResultThatWasReadHoldsCallsUntilTheSessionHasLearntOfIt(t *testing.T) {
	const clean = `{"verdict": "release", "recorded": true}`
	page, write := Result{Text: "Plain text."}, client.ToolCall{Tool: "Write", Input: []byte(`{"file_path": "plan.md"}`)}
	for answer, want := range map[string]decision.Verdict{
		clean: decision.Allow,
		`{"verdict": "withhold", "recorded": true, "result": {"flagged": true}}`:                                            decision.Allow,
		`{"verdict": "withhold", "recorded": false}`:                                                                        decision.Ask,
		`{"verdict": "withhold", "recorded": true, "reasons": [{"code": "unscored_withheld"}]}`:                             decision.Ask,
		`{"verdict": "withhold", "recorded": true, "reasons": [{"code": "taint_not_stored"}], "result": {"flagged": true}}`: decision.Ask,
	} {
		for _, session := range []string{"s1", ""} {
			t.Setenv("XDG_STATE_HOME", t.TempDir())
			Offline(errors.New("no token"), session).Check(t.Context(), page)
			online := New(answering(t, answer), session)
			first := online.Gate(t.Context(), write).Verdict
			online.Check(t.Context(), page)
			if second := online.Gate(t.Context(), write).Verdict; first != want || second != want {
				t.Errorf("session %q, %s: got %s and then %s, want %s", session, answer, first, second, want)
			}
			if d := New(answering(t, clean), session).Gate(t.Context(), write); d.Verdict != decision.Allow {
				t.Errorf("session %q, %s: a clean recheck left %v", session, answer, d.Reasons)
			}
		}
	}
}

func TestAResultKeptWithoutALoginGoesToItsRoomOrIfThatIsUnknownToTheNext(t *testing.T) {
	const unrecorded = `{"verdict": "withhold", "recorded": false}`
	write := client.ToolCall{Tool: "Write", Input: []byte(`{"file_path": "plan.md"}`)}
	// The client's room is dev, as if from a hook's login file. Each pair is USHER_ROOM before and after.
	for rooms, want := range map[[2]string]decision.Verdict{{"dev", ""}: decision.Ask, {"", "dev"}: decision.Ask, {"ops", "ops"}: decision.Ask, {"ops", "dev"}: decision.Allow} {
		t.Setenv("XDG_STATE_HOME", t.TempDir())
		t.Setenv("USHER_ROOM", rooms[0])
		Offline(errors.New("no token"), "").Check(t.Context(), Result{Text: "Plain text."})
		t.Setenv("USHER_ROOM", rooms[1])
		if got := New(answering(t, unrecorded), "").Gate(t.Context(), write).Verdict; got != want {
			t.Errorf("%q: got %s, want %s", rooms, got, want)
		}
	}
}
