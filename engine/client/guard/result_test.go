package guard

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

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
