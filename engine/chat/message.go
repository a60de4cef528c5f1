package chat

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
	"usher/engine/gate/session"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/systemone"
	"usher/engine/text/decode"
	"usher/engine/text/words"
)

const (
	// maxTextBytes is the longest message.
	maxTextBytes = 256 << 10
	// historyWindow is how many of the latest messages the model sees.
	historyWindow = 20
)

// AuthorKind says who wrote a message.
type AuthorKind string

// The kinds of author.
const (
	User    AuthorKind = "user"
	Guest   AuthorKind = "guest"
	Webhook AuthorKind = "webhook"
	Agent   AuthorKind = "agent"
)

// AuthorKinds lists every kind of author.
func AuthorKinds() []AuthorKind { return []AuthorKind{User, Guest, Webhook, Agent} }

// Author is who wrote a message. An agent's ID is its handle.
type Author struct {
	ID   string     `json:"id,omitzero"`
	Kind AuthorKind `json:"kind"`
}

func (a Author) isPerson() bool { return a.Kind == User || a.Kind == Guest }

// Line is one message of a conversation.
type Line struct {
	Author Author  `json:"author,omitzero"`
	Text   *string `json:"text"`
}

func (l Line) check() error {
	switch {
	case l.Text == nil:
		return fault.Field("text", `Give the message, as in {"text": "Hello", "author": {"id": "user-1", "kind": "user"}}.`)
	case len(*l.Text) > maxTextBytes:
		return &fault.Error{Class: fault.ClassTooLarge, Code: "too_large", Field: "text", Message: fmt.Sprintf("A message has at most %d KiB.", maxTextBytes>>10)}
	case !slices.Contains(AuthorKinds(), l.Author.Kind):
		return fault.Field("author.kind", "Say who wrote the message: user, guest, webhook or agent.")
	}
	return fault.CheckLine("author.id", l.Author.ID, room.MaxUserLength)
}

// Request is a message that a host asks about.
type Request struct {
	Line
	// History is the conversation before the message, oldest first.
	History []Line `json:"history,omitempty"`
	// Priority replaces the score that notifyTriage would work out.
	Priority *float64 `json:"priority,omitzero"`
}

// message is a request with what every kind needs to know of it.
type message struct {
	Request
	roster   *roster
	text     string
	folded   func() string
	mentions mentions
	question bool
	state    func() (jsontext.Value, error)
}

// read parses a request. assumed is the kind of an author who is left out, or empty if one must be given.
func (c *Chat) read(in *kind.Input, assumed AuthorKind) (*message, error) {
	m := &message{roster: c.roster(in.Room)}
	if err := decode.Request(in.Body, &m.Request); err != nil {
		return nil, err
	}
	if m.Author == (Author{}) {
		m.Author.Kind = assumed
	}
	if err := m.check(); err != nil {
		return nil, err
	}
	for i := range m.History {
		line := &m.History[i]
		line.Author.Kind = cmp.Or(line.Author.Kind, User)
		if err := line.check(); err != nil {
			return nil, fault.Under(fmt.Sprintf("history.%d", i), err)
		}
	}
	m.text = *m.Text
	m.mentions, m.question = m.roster.mentionsIn(m.text), words.IsQuestion(m.text)
	m.folded = sync.OnceValue(func() string { return words.Fold(m.text) })
	m.state = sync.OnceValues(m.encodeState)
	return m, nil
}

// untrustedSource reports whether an agent that answers will have read a guest's or a webhook's text, and whose.
func (m *message) untrustedSource() (session.Source, bool) {
	wrote := func(author AuthorKind) bool {
		return m.Author.Kind == author || slices.ContainsFunc(m.History, func(l Line) bool { return l.Author.Kind == author })
	}
	if wrote(Guest) {
		return session.GuestMessage, true
	}
	return session.WebhookMessage, wrote(Webhook)
}

// state is all that the model sees. It is the same for every kind, so that they can share a request.
type state struct {
	History []Line     `json:"history,omitempty"`
	Message Line       `json:"message"`
	Bots    []room.Bot `json:"bots,omitempty"`
}

func (m *message) encodeState() (jsontext.Value, error) {
	return json.Marshal(state{m.History[max(0, len(m.History)-historyWindow):], m.Line, m.roster.room.Bots})
}

// ask returns a Case.Request for the one question of a kind's pack. adapt, if given, fits it to the room.
func (m *message) ask(setup *kind.Setup, adapt func(*systemone.Question)) func() (systemone.Request, error) {
	return func() (systemone.Request, error) {
		question := setup.Pack.Questions[0]
		if adapt != nil {
			adapt(&question)
		}
		doc, err := m.state()
		return systemone.Request{State: doc, Questions: systemone.Questions{question}}, err
	}
}
