package chat

import (
	"context"
	_ "embed"
	"log/slog"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/room"
	"usher/engine/room/feed"
	"usher/engine/support/timely"
	"usher/engine/systemone"
)

//go:embed summon.yaml
var summonPack []byte

// SummonResult is the result of autoSummon.
type SummonResult struct {
	// Bot is the handle of the bot that is suggested.
	Bot decision.Text `json:"bot"`
}

func (c *Chat) summon() messageKind {
	return messageKind{prepare: c.prepareSummon, assumed: User, Kind: &kind.Kind{
		Name:        AutoSummon,
		Title:       "Auto-summon",
		Summary:     "Suggests in the feed which of the room's bots could help. It never adds a member.",
		Pack:        pack.MustParse(summonPack),
		Modes:       kind.UsualModes(),
		DefaultMode: decision.Shadow,
		Unrecorded:  Silence,
		NewFacts:    func() kind.Facts { return new(summonFacts) },
	}}
}

type summonFacts struct {
	Bots int `json:"bots"`
	// Unwritten says that the feed did not take the suggestion.
	Unwritten bool `json:"unwritten,omitzero"`
}

func (c *Chat) prepareSummon(m *message, setup *kind.Setup) *kind.Case {
	bots := m.roster.room.Bots
	f := &summonFacts{Bots: len(bots)}
	summon := &kind.Case{Setup: setup, Facts: f}
	if len(bots) == 0 {
		return summon
	}
	summon.Request = m.ask(setup, func(question *systemone.Question) {
		undescribed, silence := question.Options[0], question.Options[1]
		question.Options = nil
		for _, bot := range bots {
			option := systemone.Option{Name: bot.Handle, Description: undescribed.Description}
			if bot.Description != "" {
				option.Description = systemone.Text(bot.Description)
			}
			question.Options = append(question.Options, option)
		}
		question.Options = append(question.Options, silence)
	})
	summon.Apply = func(ctx context.Context, draft *kind.Draft) {
		if draft.Outcome.Verdict == Suggest && !c.suggest(ctx, draft) {
			f.Unwritten = true
			draft.Rejudge()
		}
	}
	return summon
}

func (c *Chat) suggest(ctx context.Context, draft *kind.Draft) bool {
	bot := draft.Outcome.Choice
	entry := feed.NewEntry(feed.Suggestion, "@"+bot+" may be able to help. Mention it to bring it in.")
	entry.Bot, entry.DecisionID = decision.Text(bot), &draft.Record.ID
	err := timely.Do(ctx, storeTimeout, func(ctx context.Context) error { return c.feed.AppendFeed(ctx, draft.Input.Room.Key, entry) })
	if err != nil {
		slog.ErrorContext(ctx, "suggestion not written", "room", draft.Input.Room.ID, "error", err)
	}
	return err == nil
}

func (f *summonFacts) Judge(basis kind.Basis) kind.Outcome {
	var outcome kind.Outcome
	switch {
	case f.Bots == 0:
		outcome = because(Silence, "no_bots", "The room has no bots to choose from.")
	case basis.Enforce:
		outcome = judgeChoice(basis, Silence, f.follow)
	default:
		outcome = because(Silence, "not_enforced", "Auto-summon is not enforced, so nothing is suggested.")
	}
	var result SummonResult
	if outcome.Verdict == Suggest {
		result.Bot = decision.Text(outcome.Choice)
	}
	outcome.Result = kind.Result(result)
	return outcome
}

func (f *summonFacts) follow(choice string) kind.Outcome {
	switch {
	case choice == room.NoBot:
		return because(Silence, "model_choice", "The model finds that none of the bots is needed.")
	case f.Unwritten:
		return because(Silence, "not_written", "The suggestion could not be written to the feed. Check Usher's database.")
	}
	return because(Suggest, "model_choice", "The model finds that one of the room's bots could help.")
}
