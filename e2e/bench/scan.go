package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"usher/e2e/harness"
	"usher/engine/sim"
)

const (
	checksDelay       = 50 * time.Millisecond
	checksConcurrency = 16
)

// startChecksRoom has a room "checks" whose model takes checksDelay, and checksConcurrency calls at once.
func (b *bench) startChecksRoom(rules ...sim.Rule) (harness.Client, *harness.Endpoint) {
	server := b.startServer()
	model := server.Connect("gpu", sim.Script{DelayMs: int(checksDelay.Milliseconds()), Rules: rules})
	server.Admin().Put("/profiles/gpu", fmt.Sprintf(`{"limits": {"concurrency": %d}}`, checksConcurrency)).OK()
	server.Admin().Put("/rooms/checks", `{"profiles": ["gpu"], "members": [{"user": "agent-1", "role": "agent"}]}`).OK()
	return server.As("agent-1"), model
}

// allowedFor is the least time in which the model can answer so many calls.
func allowedFor(calls int) float64 { return float64(calls) / checksConcurrency * checksDelay.Seconds() }

func seconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

func benchScan(b *bench) {
	agent, _ := b.startChecksRoom()
	source := func(name string, lines int) string {
		var text strings.Builder
		for line := range lines {
			fmt.Fprintf(&text, "totals[%q] += weights[%d] * scale\n", name, line)
		}
		return text.String()
	}
	scan := func(files int) float64 {
		dir := b.TempDir()
		for n := range files {
			name := fmt.Sprintf("part_%d_of_%d.py", n, files)
			b.must(os.WriteFile(filepath.Join(dir, name), []byte(source(name, 60)), 0o600))
		}
		return seconds(func() {
			harness.Run(b, harness.Command{Args: []string{"scan"}, Dir: dir, Env: agent.Env("checks")}).Want(0, fmt.Sprintf("files scored: %d,", files))
		})
	}
	classify := func(lines int) float64 {
		body := `{"state": ` + harness.JSON(source(fmt.Sprint(lines), lines)) + `}`
		return seconds(func() { agent.Post("/rooms/checks/decisions/classify", body).OK().WantField("verdict", "allow") })
	}
	few, many := scan(100), scan(1000)
	b.note("100 files %.2f s; 1,000 files %.2f s; %d calls at once allow %.2f s", few, many, checksConcurrency, allowedFor(1000))
	b.atMost("1,000 files against what the limit allows", many/allowedFor(1000), 1.2, "×")
	b.atMost("ten times the files", many/few, 12, "×")
	short, long := classify(8000), classify(80_000)
	b.note("one text of 8,000 lines %.2f s; of 80,000 lines %.2f s", short, long)
	b.atMost("ten times the text", long/short, 12, "×")
}
