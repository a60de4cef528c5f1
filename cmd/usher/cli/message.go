package cli

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"

	"usher/engine/chat"
)

type messageCommand struct {
	Text     string   `arg:"" help:"The message, or - to read it from standard input."`
	Author   string   `help:"Who wrote it. For an agent, its handle." placeholder:"ID"`
	Kind     string   `help:"The kind of author: user, guest, webhook or agent." enum:"user,guest,webhook,agent" default:"user"`
	Priority *float64 `help:"The host's own priority score." placeholder:"N"`
	Session  string   `help:"The session of the agent that will read it." placeholder:"ID"`
	output
	connection
}

func (*messageCommand) Help() string {
	return `It decides and records as for a chat application, and posts nothing. It exits 1 if the room's policy blocks the text, and 2 if it warns.

    usher message '@helper is the deploy done?'
    usher message --kind agent --author helper - < draft.txt`
}

func (m *messageCommand) Run(ctx context.Context) error {
	if m.Text == "-" {
		text, err := readInput(os.Stdin)
		if err != nil {
			return err
		}
		m.Text = string(text)
	}
	server, err := m.connect()
	if err != nil {
		return err
	}
	request := struct {
		chat.Request
		SessionID string `json:"sessionId,omitzero"`
	}{chat.Request{Line: chat.Line{Text: &m.Text, Author: chat.Author{ID: m.Author, Kind: chat.AuthorKind(m.Kind)}}, Priority: m.Priority}, m.Session}
	var reply chat.Reply
	if err := server.CallRoom(ctx, http.MethodPost, request, &reply, "messages"); err != nil {
		return err
	}
	if !m.JSON {
		fmt.Print(describeMessage(reply))
	} else if err := printJSON(reply); err != nil {
		return err
	}
	switch reply.Decisions[chat.NLPolicy].Verdict {
	case chat.Block:
		return exitDeny
	case chat.Warn:
		return exitAsk
	default:
		return nil
	}
}

func describeMessage(reply chat.Reply) string {
	var text strings.Builder
	for _, name := range []string{chat.ShouldRespond, chat.RouteModel, chat.NotifyTriage, chat.AutoSummon, chat.NLPolicy} {
		d, decided := reply.Decisions[name]
		if !decided {
			continue
		}
		fmt.Fprintf(&text, "%-14s %s %s\n", name, bold.on(string(d.Verdict)), faint.on("("+string(d.Mode)+")"))
		for _, reason := range d.Reasons {
			fmt.Fprintf(&text, "  %s %s\n", reason.Message, faint.on("["+reason.Code+"]"))
		}
		for _, detail := range chat.Details(d.Result) {
			fmt.Fprintf(&text, "  %s: %s\n", detail.Name, detail.Value)
		}
	}
	return text.String()
}
