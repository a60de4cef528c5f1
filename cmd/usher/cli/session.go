package cli

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"text/tabwriter"
	"time"

	"usher/engine/gate/session"
)

type sessionCommand struct {
	List  sessionListCommand  `cmd:"" default:"withargs" help:"List the room's sessions, the most recently used first."`
	Show  sessionShowCommand  `cmd:"" help:"Show a session and its history. Exits 1 if it is flagged and 2 if it is pending."`
	Clear sessionClearCommand `cmd:"" help:"End a session's flag and pending results. Needs a mod's or an admin's token."`
}

// sessionCall is what the session commands share.
type sessionCall struct {
	output
	connection
}

func (s sessionCall) call(ctx context.Context, method string, segments []string, query url.Values, body, into any) error {
	server, err := s.connect()
	if err != nil {
		return err
	}
	path, err := server.RoomPath(append([]string{"sessions"}, segments...)...)
	if err != nil {
		return err
	}
	return server.Call(ctx, method, path+"?"+query.Encode(), body, into)
}

type sessionListCommand struct {
	Tainted bool `help:"List only flagged and pending sessions."`
	Limit   int  `help:"Stop after this many." default:"50" placeholder:"N"`
	sessionCall
}

func (l *sessionListCommand) Run(ctx context.Context) error {
	if l.Limit < 1 {
		return fmt.Errorf("--limit takes a whole number from 1, not %d", l.Limit)
	}
	var sessions []session.Session
	query := url.Values{"tainted": {strconv.FormatBool(l.Tainted)}}
	for more := true; more && len(sessions) <= l.Limit; {
		var page session.Page
		if err := l.call(ctx, http.MethodGet, nil, query, nil, &page); err != nil {
			return err
		}
		sessions, more = append(sessions, page.Sessions...), page.NextCursor != ""
		query.Set("cursor", string(page.NextCursor))
	}
	if len(sessions) > l.Limit {
		sessions = sessions[:l.Limit]
		defer warn("there are more sessions; raise --limit to see them")
	}
	if l.JSON {
		return printJSON(struct {
			Sessions []session.Session `json:"sessions"`
		}{sessions})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SESSION\tSTANDING\tPENDING\tLAST USED")
	for _, s := range sessions {
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", s.ID, s.Standing(), s.Pending, s.LastSeenAt.Local().Format(time.DateTime))
	}
	return table.Flush()
}

type sessionShowCommand struct {
	ID string `arg:"" help:"The session's ID."`
	sessionCall
}

func (s *sessionShowCommand) Run(ctx context.Context) error {
	var history session.History
	if err := s.call(ctx, http.MethodGet, []string{s.ID}, nil, nil, &history); err != nil {
		return err
	}
	return s.show(history)
}

type sessionClearCommand struct {
	ID        string `arg:"" help:"The session's ID."`
	Reason    string `required:"" help:"Why the session is safe to go on. It is kept in its history." placeholder:"TEXT"`
	Untrusted bool   `help:"Also forget that it has read untrusted input, which ends two-key's asks."`
	sessionCall
}

func (c *sessionClearCommand) Run(ctx context.Context) error {
	var history session.History
	if err := c.call(ctx, http.MethodPost, []string{c.ID, "clear"}, nil, session.Clearance{Reason: c.Reason, Untrusted: c.Untrusted}, &history); err != nil {
		return err
	}
	return c.show(history)
}

func (s sessionCall) show(history session.History) error {
	if s.JSON {
		if err := printJSON(history); err != nil {
			return err
		}
	} else {
		fmt.Printf("%s is %s. %s\n", history.ID, history.Standing(), history.Consequence())
		for _, event := range history.Events {
			fmt.Printf("  %s  %s. %s\n", event.At.Local().Format(time.DateTime), event.Describe(), event.Reason)
		}
	}
	switch {
	case history.Flagged:
		return exitDeny
	case history.Pending > 0:
		return exitAsk
	}
	return nil
}
