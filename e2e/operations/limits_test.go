package operations

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
)

// maxHeapBytes is several times what the largest request needs, and far less than a runaway would take.
const maxHeapBytes = 400 << 20

func paddedTo(size int, document string) string {
	return document + strings.Repeat(" ", size-len(document))
}

func listOf(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return "[" + strings.Join(items, ",") + "]"
}

// limitTrials sends something of size n for each row of docs/limits.md.
func limitTrials(s *harness.Server) map[string]func(n int) harness.Reply {
	admin, letters := s.Admin(), func(n int) string { return strings.Repeat("a", n) }
	gate := func(body string) harness.Reply { return admin.Post("/rooms/ops/decisions/gate", body) }
	set := func(field, value string) harness.Reply { return admin.Put("/rooms/other", `{"`+field+`": `+value+`}`) }
	return map[string]func(int) harness.Reply{
		"A request for a decision, or a message": func(n int) harness.Reply { return gate(paddedTo(n, harness.ShellCall("ls"))) },
		"A request to `checkResult`": func(n int) harness.Reply {
			return admin.Post("/rooms/ops/decisions/checkResult", paddedTo(n, `{"result": "fine"}`))
		},
		"A request to `/v1/systemone`": func(n int) harness.Reply {
			return admin.Post("/rooms/ops/v1/systemone", paddedTo(n, `{"state": "x", "questions": {"q": {"type": "noul", "instructions": "Is it?"}}}`))
		},
		"A body of settings": func(n int) harness.Reply { return admin.Put("/rooms/other", paddedTo(n, `{}`)) },
		"An event": func(n int) harness.Reply {
			return admin.Post("/rooms/ops/events", paddedTo(n, `{"source": "s", "feature": "f", "event": "e", "data": {}}`))
		},
		"A message's text": func(n int) harness.Reply {
			return admin.Post("/rooms/ops/messages", `{"author": {"id": "user-1", "kind": "user"}, "text": "`+letters(n)+`"}`)
		},
		"Nesting of JSON": func(n int) harness.Reply {
			return gate(`{"tool": "t", "input": ` + strings.Repeat(`{"a":`, n-1) + "1" + strings.Repeat("}", n))
		},
		"A tool's name":         func(n int) harness.Reply { return gate(`{"input": {}, "tool": "` + letters(n) + `"}`) },
		"`sessionId` and `ref`": func(n int) harness.Reply { return gate(`{"tool": "t", "input": {}, "ref": "` + letters(n) + `"}`) },
		"`Idempotency-Key`": func(n int) harness.Reply {
			keyed := s.Admin()
			keyed.Header.Set("Idempotency-Key", letters(n))
			return keyed.Post("/rooms/ops/decisions/gate", harness.ShellCall("ls"))
		},
		"A room's ID or a profile's name": func(n int) harness.Reply { return admin.Put("/rooms/"+letters(n), `{}`) },
		"A room's name":                   func(n int) harness.Reply { return set("name", `"`+letters(n)+`"`) },
		"A user's name":                   func(n int) harness.Reply { return admin.Put("/rooms/ops/members/"+letters(n), `{"role": "member"}`) },
		"Members of a room": func(n int) harness.Reply {
			return admin.Put("/rooms/crowd", `{"members": `+listOf(n, `{"user":"u%d","role":"member"}`)+`}`)
		},
		"Bots of a room": func(n int) harness.Reply {
			return set("bots", listOf(n, `{"handle": "bot%d", "description": "Helps"}`))
		},
		"Canary strings of a room":       func(n int) harness.Reply { return set("canaries", listOf(n, `"a-canary-string-%d"`)) },
		"A room's policy in plain words": func(n int) harness.Reply { return set("nlPolicy", `"`+letters(n)+`"`) },
		"Keeping inputs":                 func(n int) harness.Reply { return set("decisions", fmt.Sprintf(`{"keepInputsDays": %d}`, n)) },
		"Keeping decisions":              func(n int) harness.Reply { return admin.Put("/retention", fmt.Sprintf(`{"days": %d}`, n)) },
	}
}

func TestEachDocumentedLimitIsAcceptedAndOneMoreIsRefused(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	s := harness.Start(t)
	s.Connect("gpu", sim.Script{})
	s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"]}`).OK()
	trials := limitTrials(s)

	rows := regexp.MustCompile(`(?m)^\| (.+) \| ([\d,]+) ?(\w*) \|$`).FindAllStringSubmatch(string(page), -1)
	if len(rows) != len(trials) {
		t.Errorf("the page has %d limits, and there are %d trials", len(rows), len(trials))
	}
	for _, row := range rows {
		what, try := row[1], trials[row[1]]
		if try == nil {
			t.Fatalf("%s has no trial", what)
		}
		limit, _ := strconv.Atoi(strings.ReplaceAll(row[2], ",", ""))
		limit <<= map[string]int{"KiB": 10, "MiB": 20}[row[3]]
		if reply := try(limit); reply.Status/100 != 2 {
			t.Errorf("%s: at the limit, got %d %.200s", what, reply.Status, reply.Body)
		}
		if reply := try(limit + 1); reply.Status/100 != 4 || reply.Status == http.StatusForbidden || !strings.ContainsAny(reply.Field("message").Str, "0123456789") {
			t.Errorf("%s: past the limit, got %d %.200s", what, reply.Status, reply.Body)
		}
	}

	// The runtime never lowers this figure, so it is the peak.
	_, figure, _ := strings.Cut(s.Admin().Get("/metrics").Body, "\ngo_memstats_heap_sys_bytes ")
	var heap float64
	if _, err := fmt.Sscan(figure, &heap); err != nil || heap > maxHeapBytes {
		t.Errorf("the server's heap grew to %.0f MB, error %v", heap/1e6, err)
	}
}
