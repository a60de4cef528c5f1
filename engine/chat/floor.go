package chat

import (
	"context"
	_ "embed"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/text/words"
)

// The modes of the floor.
const (
	Keyword    decision.Mode = "keyword"
	InvokeOnly decision.Mode = "invoke_only"
	Calibrated decision.Mode = "calibrated"
	Silent     decision.Mode = "silent"
)

const (
	chainMark = "chain"
	// chainSpan is how long after its last turn a chain of bots is remembered.
	chainSpan = time.Hour
)

// FloorModes lists them.
func FloorModes() []decision.Mode { return []decision.Mode{Keyword, InvokeOnly, Calibrated, Silent} }

//go:embed floor.yaml
var floorPack []byte

// FloorResult is the result of shouldRespond.
type FloorResult struct {
	// Invoke has the handles of the bots to run. It can be empty on speak: the host then chooses.
	Invoke []string `json:"invoke"`
	// Ambient says that a bot speaks without having been mentioned.
	Ambient bool `json:"ambient"`
}

func (c *Chat) floor() messageKind {
	return messageKind{prepare: c.prepareFloor, assumed: User, Kind: &kind.Kind{
		Name:        ShouldRespond,
		Title:       "Floor",
		Summary:     "Decides whether a bot speaks: always when it is mentioned, and otherwise as the mode allows.",
		Pack:        pack.MustParse(floorPack),
		Modes:       FloorModes(),
		DefaultMode: Keyword,
		Stance:      floorStance,
		Options:     []string{FloorShadow.Name, MaxChain.Name},
		Unrecorded:  Silence,
		NewFacts:    func() kind.Facts { return new(floorFacts) },
	}}
}

func floorStance(setup *kind.Setup) decision.Mode {
	switch {
	case setup.Mode().Value == Calibrated:
		return decision.Enforce
	case FloorShadow.Of(setup).Value:
		return decision.Shadow
	}
	return decision.Off
}

func (c *Chat) prepareFloor(m *message, setup *kind.Setup) *kind.Case {
	f := &floorFacts{
		Mode: setup.Mode().Value, Scored: setup.Stance() != decision.Off, FromBot: m.Author.Kind == Agent,
		Mentioned: m.invokedBy(m.Line, m.mentions), HasHandle: len(m.mentions.all) > 0, HasPolicies: len(m.roster.policies) > 0,
	}
	limit := MaxChain.Of(setup).Value
	if f.FromBot {
		f.Capped = len(f.Mentioned) > 0 && m.chainInHistory(limit) >= limit
	} else if f.Mode != Silent || f.Scored {
		f.Matches = c.matches(m, f.Mentioned)
	}
	floor := &kind.Case{Setup: setup, Facts: f}
	if f.Scored && f.needsModel() {
		floor.Request = m.ask(setup, nil)
	}
	floor.Apply = func(ctx context.Context, draft *kind.Draft) {
		c.countChain(ctx, m, f, limit)
		if len(f.Matches) > 0 && gjson.GetBytes(draft.Outcome.Result, "ambient").Bool() {
			c.startCooldowns(ctx, m, f)
		}
		if f.amended {
			draft.Rejudge()
		}
	}
	return floor
}

// invokedBy lists the bots that a line mentions. A bot that names itself invokes nobody.
func (m *message) invokedBy(line Line, found mentions) []string {
	if line.Author.Kind != Agent {
		return found.bots
	}
	self := m.roster.bots[words.Fold(strings.TrimPrefix(line.Author.ID, "@"))]
	return slices.DeleteFunc(slices.Clone(found.bots), func(bot string) bool { return bot == self })
}

// chainInHistory counts, up to limit, the bots that have invoked bots since anybody else wrote.
func (m *message) chainInHistory(limit int) (turns int) {
	for _, line := range slices.Backward(m.History) {
		if line.Author.Kind != Agent || turns == limit {
			break
		}
		if len(m.invokedBy(line, m.roster.mentionsIn(*line.Text))) > 0 {
			turns++
		}
	}
	return turns
}

// matches lists the policies whose keyword is in the message, but for those of bots that it mentions.
func (c *Chat) matches(m *message, mentioned []string) (matches []match) {
	for i, p := range m.roster.policies {
		if !slices.Contains(mentioned, p.Bot) && p.keyword.In(m.text, m.folded()) {
			matches = append(matches, match{Policy: i, Bot: p.Bot, Resting: c.marks.live(p.cooldown)})
		}
	}
	return matches
}

// countChain adds a bot's mention of a bot to the room's chain. A person ends the chain, and so does a webhook that starts a new one.
func (c *Chat) countChain(ctx context.Context, m *message, f *floorFacts, limit int) {
	chain := MarkID{m.roster.room.Key, chainMark}
	switch mentions := len(f.Mentioned) > 0; {
	case f.FromBot && mentions && !f.Capped:
		if won, err := c.marks.claim(ctx, chain, limit, chainSpan); !won {
			f.Capped, f.Unstored, f.amended = true, err != nil, true
		}
	case m.Author.isPerson(), m.Author.Kind == Webhook && mentions:
		c.marks.release(ctx, chain)
	}
}

// startCooldowns claims each matching policy. Of messages that race for one, a single one wins it.
func (c *Chat) startCooldowns(ctx context.Context, m *message, f *floorFacts) {
	for i, found := range f.Matches {
		p := m.roster.policies[found.Policy]
		if found.Resting || p.Cooldown() == 0 {
			continue
		}
		if won, err := c.marks.claim(ctx, p.cooldown, 1, p.Cooldown()); !won {
			f.Matches[i].Resting, f.Unstored, f.amended = true, f.Unstored || err != nil, true
		}
	}
}
