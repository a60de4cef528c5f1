package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"usher/e2e/harness"
	"usher/engine/decision"
)

const (
	smallLog    = 100_000
	loggedRooms = 1000
	pageLoads   = 30
)

// logReader reads one seeded server through the API and the console.
type logReader struct {
	api, console harness.Client
	// decisionID is one of the large room's.
	decisionID string
}

func benchLog(b *bench) {
	small, large := b.readerOf(smallLog), b.readerOf(b.largeLog)
	b.note("%d and %d decisions in %d rooms, one of which holds half", smallLog, b.largeLog, loggedRooms)
	const api, console = "/rooms/" + largeRoom + "/system-one-decisions", "/console/rooms/" + largeRoom
	earlier := time.Now().Add(-seededSpan / 2).UTC()
	for _, path := range []string{
		api, api + "?kind=nlPolicy", api + "?kind=routeModel", api + "?verdict=deny", api + "?mode=shadow", api + "?model=gpu-model",
		api + "?outcome=denied", api + "?differs=true", api + "?sessionId=session-7",
		api + "?until=" + earlier.Format(time.DateOnly), api + "?cursor=" + decision.FirstIDAt(earlier).String(),
		"/console", "/console/rooms", console, console + "/decisions", console + "/decisions?verdict=deny", console + "/decisions/{id}",
		"/console/search?q=matches+nothing", "/console/search?q={id}",
	} {
		times := inTurn(pageLoads, func(int) { small.load(path) }, func(int) { large.load(path) })
		before, after := times[0].ms(0.5), times[1].ms(0.5)
		b.atMost(fmt.Sprintf("%-52.52s %5.1f → %5.1f ms", strings.Replace(path, api, "log", 1), before, after), after/before, 2, "×")
	}
}

func (b *bench) readerOf(decisions int) logReader {
	server := b.startServer()
	b.seedLog(server, decisions, loggedRooms)
	link, err := url.Parse(server.SetupLink())
	b.must(err)
	console := server.WithToken("")
	console.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	form := url.Values{"username": {"owner-1"}, "password": {"a password for the bench"}}
	signedIn := console.Post(link.RequestURI(), form.Encode()).Want(http.StatusSeeOther)
	for _, cookie := range signedIn.Header.Values("Set-Cookie") {
		pair, _, _ := strings.Cut(cookie, ";")
		console.Header.Add("Cookie", pair)
	}
	newest := server.Admin().Get("/rooms/" + largeRoom + "/system-one-decisions?limit=1")
	return logReader{server.Admin(), console, newest.Field("decisions.0.id").Str}
}

func (r logReader) load(path string) {
	client := r.api
	if strings.HasPrefix(path, "/console") {
		client = r.console
	}
	client.Get(strings.Replace(path, "{id}", r.decisionID, 1)).Want(http.StatusOK)
}
