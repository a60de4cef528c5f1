package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// target is a route to put under load.
type target struct {
	url, token string
	// request returns the nth body, and texts that its reply must contain.
	request func(n int64) (body string, want []string)
	sent    atomic.Int64
}

// round is what one spell of load achieved.
type round struct {
	perSecond, p50, p99 float64
}

func (r round) String() string {
	return fmt.Sprintf("%6.0f/s, p50 %6.2f ms, p99 %6.2f ms", r.perSecond, r.p50, r.p99)
}

// compare loads the targets in turn, after a warm-up, and returns the round of median rate of each.
func (b *bench) compare(connections int, targets ...*target) []round {
	b.Helper()
	rounds := make([][]round, len(targets))
	for _, t := range targets {
		b.load(t, connections, time.Second)
	}
	for range b.rounds {
		for i, t := range targets {
			rounds[i] = append(rounds[i], b.load(t, connections, b.duration))
		}
	}
	medians := make([]round, len(targets))
	for i, each := range rounds {
		slices.SortFunc(each, func(a, b round) int { return int(a.perSecond - b.perSecond) })
		medians[i] = each[len(each)/2]
	}
	return medians
}

// load keeps one request in flight on each connection. A wrong reply ends the run.
func (b *bench) load(t *target, connections int, duration time.Duration) round {
	b.Helper()
	taken := make([]timings, connections)
	start := time.Now()
	var clients errgroup.Group
	for i := range taken {
		clients.Go(func() (err error) {
			taken[i], err = t.drive(start.Add(duration))
			return err
		})
	}
	b.must(clients.Wait())
	elapsed := time.Since(start)
	all := slices.Concat(taken...)
	return round{float64(len(all)) / elapsed.Seconds(), all.ms(0.5), all.ms(0.99)}
}

// drive writes requests by hand: net/http's client would take a third of the cores from the server.
func (t *target) drive(until time.Time) (timings, error) {
	address, err := url.Parse(t.url)
	if err != nil {
		return nil, err
	}
	conn, err := net.Dial("tcp", address.Host)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := conn.SetDeadline(until.Add(time.Minute)); err != nil {
		return nil, err
	}
	head := fmt.Sprintf("POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\n", address.RequestURI(), address.Host)
	if t.token != "" {
		head += "Authorization: Bearer " + t.token + "\r\n"
	}
	request := []byte(head + "Content-Length: ")
	fixed := len(request)
	replies := bufio.NewReader(conn)
	var reply bytes.Buffer
	var taken timings
	for start := time.Now(); start.Before(until); start = time.Now() {
		body, want := t.request(t.sent.Add(1))
		request = strconv.AppendInt(request[:fixed], int64(len(body)), 10)
		request = append(append(request, "\r\n\r\n"...), body...)
		if _, err := conn.Write(request); err != nil {
			return nil, err
		}
		if err := readReply(replies, &reply); err != nil {
			return nil, err
		}
		taken = append(taken, time.Since(start))
		for _, text := range want {
			if !bytes.Contains(reply.Bytes(), []byte(text)) {
				return nil, fmt.Errorf("the reply to %s lacks %s: %s", body, text, &reply)
			}
		}
	}
	return taken, nil
}

func readReply(from *bufio.Reader, into *bytes.Buffer) error {
	response, err := http.ReadResponse(from, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	into.Reset()
	if _, err := io.Copy(into, response.Body); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", response.Status, into)
	}
	return nil
}
