package held_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"usher/engine/approval/held"
)

func TestHiddenCharactersAreNamedAndOthersLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"ls\n\t-l é 日本 שלום 🙂": "ls\n\t-l é 日本 שלום 🙂",
		"a\u202eb\u2066":       "a‹U+202E›b‹U+2066›",
		"\u200b\ufeffa":        "‹U+200B›‹U+FEFF›a",
		"a\rb\x1b[2K\x7f":      "a‹U+000D›b‹U+001B›[2K‹U+007F›",
		"a\u00a0b\u2028\u2800": "a‹U+00A0›b‹U+2028›‹U+2800›",
		"\U000e0041\ufe0f":     "‹U+E0041›‹U+FE0F›",
		"\u3164\u034f\u009b":   "‹U+3164›‹U+034F›‹U+009B›",
	} {
		if got := held.Visible(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestVisibleTextHidesNothingAndChangesOnlyWhenItMust(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		if shown := held.Visible(text); held.HasHidden(shown) || (shown != text) != held.HasHidden(text) {
			t.Fatalf("%q is shown as %q", text, shown)
		}
	})
}

func TestEveryPartOfARequestButItsEnvelopeIsLaidOut(t *testing.T) {
	for body, want := range map[string][2][]held.Field{
		`{"sessionId": "s", "tool": "Bash", "input": {"command": "a\nb", "env": {"password": "tamarind77x"}}, "cwd": "/srv"}`: {
			{{"command", "a\nb"}, {"env", "{\n  \"password\": \"[masked]\"\n}"}}, {{"tool", "Bash"}, {"cwd", "/srv"}},
		},
		`{"tool": "run", "input": "ls"}`:      {{{"input", "ls"}}, {{"tool", "run"}}},
		`{"approval": true, "state": "text"}`: {{{"state", "text"}}},
		`{"ref": "r"}`:                        {},
	} {
		masked, err := held.Mask([]byte(body))
		main, rest := held.Fields(masked)
		if diff := cmp.Diff(want, [2][]held.Field{main, rest}); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", body, err, diff)
		}
	}
}
