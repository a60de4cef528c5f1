package main

import (
	"os"
	"path/filepath"
	"strings"

	"usher/e2e/harness"
	"usher/engine/shell"
)

func benchAnalysis(b *bench) {
	data := os.Getenv("USHER_TEST_DATA")
	if data == "" {
		b.note("Skipped: USHER_TEST_DATA must name the folder that holds gate/everyday.txt.")
		return
	}
	text, err := os.ReadFile(filepath.Join(data, "gate", "everyday.txt"))
	b.must(err)
	var calls []shell.Call
	for line := range strings.Lines(string(text)) {
		calls = append(calls, shell.Call{Tool: "Bash", Cwd: "/srv/app", Input: []byte(`{"command":` + harness.JSON(strings.TrimSpace(line)) + `}`)})
	}
	// inTurn adds a tenth to warm up.
	times := inTurn(len(calls)*10/11, func(n int) { shell.Analyse(calls[n]) })[0]
	b.note("%d commands, each once: p99 %.0f µs", len(times), 1000*times.ms(0.99))
	b.atMost("the median command", 1000*times.ms(0.5), 50, " µs")
}
