package demo

import (
	"math"
	"slices"
	"time"

	"github.com/google/uuid"

	"usher/cmd/usher/app"
	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/systemone/endpoint"
)

const historyHours = 7 * 24

// addHistory gives the charts a past. The API can only decide now, so this copies the records
// that it has just made into each hour of the last week, with a daily rhythm.
func (d *Demo) addHistory() error {
	server := d.server
	var made []*decision.Record
	for _, r := range server.Engine.Directory.Rooms(access.Principal{Admin: true}, access.Read) {
		records, _, err := server.Store.Decisions(d.ctx, r.Key, decision.Filter{Limit: 10 * backlog})
		if err != nil {
			return err
		}
		made = append(made, records...)
	}
	// An approval belongs to the one decision that opened it.
	made = slices.DeleteFunc(made, func(r *decision.Record) bool { return r.ApprovalID != "" })
	thisHour := time.Now().Truncate(time.Hour)
	for ago := historyHours; ago > 0; ago-- {
		daytime := 0.55 + 0.45*math.Cos(2*math.Pi*float64(ago)/24)
		growth := 0.85 * math.Exp(-2*float64(ago)/historyHours)
		copies := make([]*decision.Record, int(float64(len(made))*daytime*growth*(0.75+0.4*d.random.Float64())))
		for i := range copies {
			record := *pick(d, made...)
			record.ID = idAt(thisHour.Add(-time.Duration(ago)*time.Hour + time.Duration(d.random.Int64N(int64(time.Hour)))))
			record.SessionID = "" // Every session began just now.
			copies[i] = &record
			countCalls(server, &record)
		}
		if err := server.Engine.Log.Append(d.ctx, copies...); err != nil {
			return err
		}
	}
	return nil
}

// idAt is a new decision's ID, moved to another time.
func idAt(t time.Time) uuid.UUID {
	const timeBytes = 6
	id, at := uuid.New(), decision.FirstIDAt(t)
	copy(id[:timeBytes], at[:])
	id[timeBytes] = id[timeBytes]&0x0f | 0x70 // Version 7.
	return id
}

func countCalls(server *app.App, r *decision.Record) {
	if r.Score == nil {
		return
	}
	for _, trail := range r.Score.Trails {
		for _, step := range trail.Steps {
			if step.Failure == nil {
				server.Calls.Observe(endpoint.Observation{
					Profile: step.Profile, ModelVersion: step.ModelVersion, At: r.CreatedAt(), Cached: step.Cached,
					Latency: time.Duration(step.LatencyMs * float64(time.Millisecond)),
				})
			}
		}
	}
}
