package rooms

import (
	"strings"
	"testing"
)

func TestAnIDIsMadeFromAnyName(t *testing.T) {
	for name, want := range map[string]string{
		"Platform <team>":           "platform-team",
		"Café Zürich":               "cafe-zurich",
		"Ｏｐｓ ２":                     "ops-2",
		"Чат":                       "",
		strings.Repeat("abcd ", 30): strings.Repeat("abcd-", 7) + "abcd",
	} {
		if got := slug(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
