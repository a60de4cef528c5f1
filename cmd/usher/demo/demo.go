// Package demo fills a throwaway server through its API, and keeps traffic arriving.
package demo

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/cmd/usher/app"
	"usher/engine/access"
	"usher/engine/client"
	"usher/engine/sim"
)

const (
	// Owner is the account that the sign-in link is for. It calls the API as a global admin.
	Owner = "owner-1"

	// backlog is how often each feature acts before the demo opens.
	backlog       = 80
	meanPause     = 700 * time.Millisecond
	tokenLifetime = 7 * 24 * time.Hour
)

// Script makes the simulated model answer as the demo's stories need, after a believable delay.
func Script() sim.Script {
	script := sim.Script{DelayMs: 6, DelayPerKBMs: 3}
	for _, f := range features() {
		script.Rules = append(script.Rules, f.rules...)
	}
	return script
}

const webhookPath = "/on-call"

// Outside stands in for all that the demo's server calls: the simulated model, and a webhook's receiver.
func Outside() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", sim.New(Script()))
	mux.HandleFunc(webhookPath, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	return mux
}

// Demo is a caller of the API that can be any user. After a call fails, the rest do nothing.
type Demo struct {
	server        *app.App
	url, modelURL string
	secret        []byte
	random        *rand.Rand

	ctx context.Context
	err error
}

// Fill sets up every feature on a server that answers at url, and whose tokens secret signs.
// modelURL serves Outside. The context is the demo's lifetime.
func Fill(ctx context.Context, server *app.App, url, modelURL string, secret []byte) (*Demo, error) {
	d := &Demo{ctx: ctx, server: server, url: url, modelURL: modelURL, secret: secret, random: rand.New(rand.NewPCG(1, 1))}
	all := features()
	for _, f := range all {
		d.do(f.setUp)
	}
	for range backlog {
		for _, f := range all {
			d.do(f.act)
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	return d, d.addHistory()
}

func (d *Demo) do(step func(*Demo)) {
	if step != nil {
		step(d)
	}
}

// KeepBusy gives each feature a turn every few seconds, until the demo's context ends.
func (d *Demo) KeepBusy() {
	for all, turn := features(), 0; ; turn++ {
		select {
		case <-d.ctx.Done():
			return
		case <-time.After(time.Duration(d.random.Int64N(int64(2 * meanPause)))):
		}
		// A visitor is free to delete a room or a member, so a failure ends only this act.
		f := all[turn%len(all)]
		d.do(f.act)
		if d.do(f.trickle); d.err != nil {
			slog.Debug("a demo call failed", "error", d.err)
			d.err = nil
		}
	}
}

// Token signs a token for one of the demo's users.
func (d *Demo) Token(user string) (string, error) {
	grant := access.Grant{Subject: user, Expires: time.Now().Add(tokenLifetime)}
	if user == Owner {
		grant.Roles = []string{"owner"}
	}
	return access.Sign(d.secret, grant)
}

// put changes a setting as the owner.
func (d *Demo) put(path, body string) {
	d.call(Owner, http.MethodPut, path, jsontext.Value(body))
}

// post sends a body as the given user, and returns the reply.
func (d *Demo) post(user, path string, body jsontext.Value) gjson.Result {
	return d.call(user, http.MethodPost, path, body)
}

func (d *Demo) call(user, method, path string, body jsontext.Value) gjson.Result {
	if d.err != nil {
		return gjson.Result{}
	}
	reply, err := d.send(user, method, path, body)
	if err != nil {
		d.err = fmt.Errorf("%s %s as %s: %w", method, path, user, err)
	}
	return gjson.ParseBytes(reply)
}

func (d *Demo) send(user, method, path string, body []byte) ([]byte, error) {
	token, err := d.Token(user)
	if err != nil {
		return nil, err
	}
	server, err := client.New(client.Config{URL: d.url, Token: token})
	if err != nil {
		return nil, err
	}
	reply, err := server.Stream(d.ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	defer reply.Close()
	return io.ReadAll(reply)
}

// fill writes JSON from a format in which each %s stands for a whole string, quotes included.
func fill(format string, texts ...string) jsontext.Value {
	quoted := make([]any, len(texts))
	for i, text := range texts {
		quoted[i], _ = jsontext.AppendQuote(nil, text) // Only invalid UTF-8 fails, and it is replaced.
	}
	return fmt.Appendf(nil, format, quoted...)
}

func pick[T any](d *Demo, from ...T) T {
	return from[d.random.IntN(len(from))]
}

// chance is true with the given probability.
func (d *Demo) chance(p float64) bool {
	return d.random.Float64() < p
}
