package provider_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"usher/engine/systemone/provider"
)

func TestTheManualListsEveryPresetAsItIs(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/models.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, preset := range provider.Presets() {
		if row := fmt.Sprintf("| `%s` | `%s` | `%s` |", preset.ID, preset.BaseURL, preset.Model); !strings.Contains(string(manual), row) {
			t.Errorf("the manual lacks the row %s", row)
		}
	}
}
