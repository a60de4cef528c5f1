package main

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"usher/e2e/harness"
	"usher/engine/sim"
	"usher/store/storetest"
)

const benchLabels = 100_000

// signIn creates the owner's account, and returns a client with its cookie.
func (b *bench) signIn(server *harness.Server) harness.Client {
	link, err := url.Parse(server.SetupLink())
	b.must(err)
	console := server.WithToken("")
	console.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	form := url.Values{"username": {"owner-1"}, "password": {"a password for the bench"}}
	for _, cookie := range console.Post(link.RequestURI(), form.Encode()).Want(http.StatusSeeOther).Header.Values("Set-Cookie") {
		pair, _, _ := strings.Cut(cookie, ";")
		console.Header.Add("Cookie", pair)
	}
	return console
}

func benchCalibration(b *bench) {
	server := b.startServer()
	admin, console := server.Admin(), b.signIn(server)
	server.Connect("gpu", sim.Script{Rules: []sim.Rule{{Question: "destructive", P: 0.123}}})
	admin.Put("/rooms/ops", `{"profiles": ["gpu"], "decisions": {"labelsOptIn": true}}`).OK()
	id := admin.Post("/rooms/ops/decisions/gate", harness.ShellCall("make")).Field("id").Str
	admin.Post("/rooms/ops/system-one-decisions/"+id+"/review", `{"verdict": "allow"}`).OK()

	// Copies of that label, each with a risk of its own that is also its chance of harm, and with a challenger's answers.
	db := storetest.Connect(b, server.DatabaseURL)
	_, err := db.ExecContext(b.Context(), `
		INSERT INTO labels (decision_id, room_key, kind, source, verdict, record, challenge)
		SELECT gen_random_uuid(), room_key, kind, 'review-random', CASE WHEN random() < risk THEN 'deny' ELSE 'allow' END,
		       replace(record::text, '0.123', risk::text)::json, replace(record->>'score', 'gpu-model', 'rival-model')::json
		FROM labels, (SELECT round((random() ^ 4)::numeric, 6) AS risk FROM generate_series(1, $1)) risks`, benchLabels)
	b.must(err)
	start := time.Now()
	admin.Get("/rooms/ops/calibration/gate").OK()
	harness.Eventually(b, "the labels to be read", func() bool {
		return admin.Get("/rooms/ops/calibration/gate").Field("figures.accuracy.n").Int() >= benchLabels
	})
	b.note("reading %d new labels, once: %.1f s", benchLabels, time.Since(start).Seconds())
	_, err = db.ExecContext(b.Context(), `VACUUM ANALYZE labels, label_readings`)
	b.must(err)

	load := func(page, text string) func(int) {
		return func(int) { console.Get("/console/rooms/ops/"+page+"?kind=gate").Want(http.StatusOK, text) }
	}
	timed := inTurn(5, load("calibration", "rival-model"), load("calibration/thresholds", "5,000 random labels"))
	b.note("certifying two thresholds on the latest 5,000: %.0f ms", timed[1].ms(0.5))
	b.atMost("the calibration page", timed[0].ms(0.5), 1000, " ms")
}
