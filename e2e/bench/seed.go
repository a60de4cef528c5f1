package main

import (
	"database/sql"
	_ "embed"
	"fmt"
	"strconv"
	"time"

	"usher/e2e/harness"
	"usher/engine/decision"
	"usher/engine/sim"
	"usher/store/storetest"
)

const (
	// largeRoom holds half of a seeded log. The others are room-1, room-2 and so on.
	largeRoom = "room-0"
	week      = 7 * 24 * time.Hour
	// seededSpan is the time, up to now, over which a seeded log is spread evenly.
	seededSpan = 4 * week
)

//go:embed seed.sql
var seedFunction string

// seedLog gives a new server rooms, at least two, with this many decisions between them, and returns its database.
//
// The decisions are copies of real ones, made first in the room "sample": gate calls scored by the model gpu-model
// or denied by a rule, and tool approvals and messages with late shadow scores. Tool calls are in the sessions
// session-0, session-1 and so on, a new one every 200 decisions. One decision in 101 is approved or denied.
func (b *bench) seedLog(server *harness.Server, decisions, rooms int) *sql.DB {
	b.Helper()
	db := storetest.Connect(b, server.DatabaseURL)
	b.decideSamples(server, db)
	for i := range rooms {
		server.Admin().Put("/rooms/room-"+strconv.Itoa(i), `{"profiles": ["gpu"], "members": [{"user": "mod-1", "role": "mod"}]}`).OK()
	}
	now := time.Now().UTC()
	for start := now.Add(-seededSpan).Truncate(week); start.Before(now); start = start.Add(week) {
		_, err := db.Exec(`SELECT ensure_decision_partition($1, $2, $3)`,
			"decisions_"+start.Format("20060102"), decision.FirstIDAt(start), decision.FirstIDAt(start.Add(week)))
		b.must(err)
	}
	for _, statement := range []string{
		seedFunction,
		fmt.Sprintf(`SELECT seed_log(%d, %d, %d, %d)`, decisions, rooms, now.Add(-seededSpan).UnixMilli(), seededSpan.Milliseconds()),
		`VACUUM ANALYZE`, `CHECKPOINT`,
	} {
		_, err := db.Exec(statement)
		b.must(err)
	}
	return db
}

func (b *bench) decideSamples(server *harness.Server, db *sql.DB) {
	b.Helper()
	server.Connect("gpu", sim.Script{Rules: []sim.Rule{
		{Question: "destructive", Contains: []string{"report.py"}, P: 0.7, Spread: 0.1},
		{Question: "safe", Contains: []string{"npm run"}, P: 0.5, Spread: 0.2},
	}})
	server.Admin().Put("/rooms/sample", `{"profiles": ["gpu"], "privateData": false, "bots": [{"handle": "helper", "description": "Product questions"}]}`).OK()
	for n := range int64(30) {
		command, _ := shellCommand(n)
		kind := [...]string{"gate", "gate", "approveTool"}[n/10]
		server.Admin().Post("/rooms/sample/decisions/"+kind, `{"tool": "Bash", "input": {"command": "`+command+`"}, "cwd": "/srv/app", "sessionId": "sample-session"}`).OK()
		if n%6 == 0 {
			server.Admin().Post("/rooms/sample/messages", fmt.Sprintf(`{"text": "Build %d is green.", "author": {"id": "user-1", "kind": "user"}}`, n)).OK()
		}
	}
	harness.Eventually(b, "the samples' shadow scores", func() bool {
		var waiting int
		b.must(db.QueryRow(`SELECT count(*) FILTER (WHERE body->>'shadow' = 'queued') - count(*) FILTER (WHERE seq = 1) FROM decisions`).Scan(&waiting))
		return waiting <= 0
	})
}
