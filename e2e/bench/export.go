package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"time"

	"usher/e2e/harness"
	"usher/engine/client"
)

// benchExport reads the export and COPY's output to their ends, and keeps neither. USHER_BENCH_EXPORT sets another size.
func benchExport(b *bench) {
	psql, err := exec.LookPath("psql")
	if err != nil {
		b.note("Not measured: the baseline needs psql.")
		return
	}
	decisions, err := strconv.Atoi(cmp.Or(os.Getenv("USHER_BENCH_EXPORT"), "1000000"))
	b.must(err)
	server := b.startServer()
	var key int64
	b.must(b.seedLog(server, 2*decisions, 10).QueryRow(`SELECT key FROM rooms WHERE id = $1`, largeRoom).Scan(&key))
	api, err := client.New(client.Config{URL: server.URL, Token: harness.Token("mod-1", largeRoom)})
	b.must(err)

	export := func(format string, lines int) time.Duration {
		start := time.Now()
		body, err := api.Stream(b.Context(), http.MethodGet, "/rooms/"+largeRoom+"/system-one-decisions/export?format="+format, nil)
		b.must(err)
		defer body.Close()
		var got lineCount
		_, err = io.CopyBuffer(&got, body, make([]byte, 256<<10))
		if b.must(err); int(got) != lines {
			b.Fatalf("the %s export has %d lines, not %d", format, got, lines)
		}
		return time.Since(start)
	}
	// psql's own timing leaves out its start and its connecting.
	copyOut := func() time.Duration {
		command := exec.Command(psql, "--no-psqlrc", "--quiet", "--output", os.DevNull, "--dbname", server.DatabaseURL, "--command", `\timing on`,
			"--command", fmt.Sprintf(`COPY (SELECT * FROM decisions WHERE room_key = %d ORDER BY id DESC, seq DESC) TO STDOUT`, key))
		command.Env = append(os.Environ(), "LC_ALL=C")
		said, err := command.Output()
		b.must(err)
		var ms float64
		_, err = fmt.Sscanf(string(said), "Time: %f ms", &ms)
		b.must(err)
		return time.Duration(ms * float64(time.Millisecond))
	}
	var copies, lines, tables timings
	for range b.rounds {
		copies, lines, tables = append(copies, copyOut()), append(lines, export("jsonl", decisions)), append(tables, export("csv", decisions+1))
	}
	baseline, jsonl, csv := copies.ms(0.5), lines.ms(0.5), tables.ms(0.5)
	b.note("%d decisions  COPY %.0f ms; JSON lines %.0f ms; CSV %.0f ms", decisions, baseline, jsonl, csv)
	b.atMost("time of JSON lines against COPY's", jsonl/baseline, 2, "×")
	b.atMost("time of CSV against COPY's", csv/baseline, 2, "×")
}

type lineCount int

func (c *lineCount) Write(text []byte) (int, error) {
	*c += lineCount(bytes.Count(text, []byte("\n")))
	return len(text), nil
}
