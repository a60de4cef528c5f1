package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"usher/e2e/harness"
	"usher/engine/sim"
)

const latencySamples = 2000

// benchLatency uses an endpoint that answers at once, so that Usher's share is not lost in the model's noise.
func benchLatency(b *bench) {
	server := b.startServer()
	model := server.Connect("model", sim.Script{})
	server.Admin().Put("/rooms/bench", `{"profiles": ["model"], "members": [{"user": "agent-1", "role": "agent"}]}`).OK()
	token := harness.Token("agent-1", "bench")

	decide := func(mark string) {
		b.post(server.URL+"/rooms/bench/decisions/gate", token,
			`{"tool":"Bash","input":{"command":"npm run build -- --out-dir dist/`+mark+`"},"userRequest":"Build the site","cwd":"/srv/app","sessionId":"bench"}`,
			`"verdict":"allow"`, `"checked":true`, `"recorded":true`)
	}
	decide("MARK")
	asked := model.Bodies()[0]

	taken := inTurn(latencySamples,
		func(n int) { decide(fmt.Sprint(n)) },
		func(n int) {
			b.post(model.URL+"/v1/systemone", "", strings.Replace(asked, "MARK", fmt.Sprint(n), 1), `"answers"`)
		})
	b.note("through Usher  p50 %.2f ms, p99 %.2f ms", taken[0].ms(0.5), taken[0].ms(0.99))
	b.note("straight       p50 %.2f ms, p99 %.2f ms", taken[1].ms(0.5), taken[1].ms(0.99))
	b.atMost("added at p50", taken[0].ms(0.5)-taken[1].ms(0.5), 2, " ms")
}

// post makes one request, without the harness's checks, which would be timed too. Its reply must contain each text.
func (b *bench) post(url, token, body string, want ...string) {
	b.Helper()
	request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(body))
	b.must(err)
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	b.must(err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	b.must(err)
	for _, text := range want {
		if !strings.Contains(string(reply), text) {
			b.Fatalf("the reply from %s lacks %s: %s", url, text, reply)
		}
	}
}
