package program

import (
	"strings"
	"testing"

	"usher/engine/shell/rule"
	"usher/engine/shell/table"
	"usher/engine/shell/words"
)

func TestEveryActionInTheTableExists(t *testing.T) {
	for name := range table.Index() {
		for _, line := range table.Find(name).Lines {
			for _, action := range line.Actions {
				id := action.Name
				if !strings.Contains(id, ".") {
					if behaviour(id); !words.In(id, "admin fed") { // behaviour panics on an unknown name
						continue
					}
					id = action.Flags
				}
				if _, ok := rule.Lookup(id); !ok {
					t.Errorf("%s names the unknown rule %q", name, id)
				}
			}
		}
	}
}
