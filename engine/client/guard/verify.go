package guard

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"usher/engine/check"
	"usher/engine/check/passage"
	"usher/engine/client"
	"usher/engine/decision"
)

const (
	sourcePrefix = "source-"
	answerFile   = "answer"
	// maxSourceBytes bounds the results that an answer is held against. The newest are kept.
	maxSourceBytes = 128 << 10
)

// Verifying makes the guard keep what the agent reads of each result, on this machine, for Verify.
func (g *Guard) Verifying() *Guard {
	verifying := *g
	verifying.keepsSources = true
	return &verifying
}

// keepSource may fail: a claim that rests on the text is then not in the source.
func (g *Guard) keepSource(text string) {
	if !g.keepsSources {
		return
	}
	text = Sendable(text[:min(len(text), maxSourceBytes-len("\uFFFD"))])
	_ = g.state.write(fmt.Sprintf("%s%020d-%.8s", sourcePrefix, time.Now().UnixNano(), digest(text)), []byte(text))
	g.sources()
}

// sources returns the kept results, oldest first, and drops those beyond the limit.
func (g *Guard) sources() (texts []string) {
	size := 0
	for _, file := range slices.Backward(g.state.list(sourcePrefix)) {
		text, _ := g.state.read(file)
		if size += len(text); size > maxSourceBytes {
			g.state.remove(file)
		} else {
			texts = append(texts, string(text))
		}
	}
	slices.Reverse(texts)
	return texts
}

// EndTurn forgets the kept results and answer.
func (g *Guard) EndTurn() {
	for _, file := range append(g.state.list(sourcePrefix), answerFile) {
		g.state.remove(file)
	}
}

// RememberAnswer keeps an answer, for a host that sends it before the turn's end.
func (g *Guard) RememberAnswer(answer string) {
	if g.keepsSources {
		_ = g.state.write(answerFile, []byte(Sendable(answer))) // Without it, the turn ends unverified.
	}
}

// Answer returns what RememberAnswer kept.
func (g *Guard) Answer() string {
	text, _ := g.state.read(answerFile)
	return string(text)
}

// Verified is an answer after its check.
type Verified client.Checked[client.Verification]

// Verify holds a finished answer against the results that were kept this turn, and any other
// sources. A contradicted claim denies. One that is not in the source asks, as does any failure.
func (g *Guard) Verify(ctx context.Context, answer string, sources ...string) Verified {
	source := strings.TrimSpace(Sendable(strings.Join(append(g.sources(), sources...), "\n\n")))
	local := func(verdict decision.Verdict, reason decision.Reason) Verified {
		return Verified{Decision: unrecorded(check.Verify, verdict, g.sessionID, reason)}
	}
	switch {
	case len(passage.Statements(answer)) == 0:
		return local(decision.Allow, decision.Reason{Code: "no_claims", Message: "The answer makes no claim."})
	case g.static():
		return local(decision.Ask, decision.Reason{Code: "not_checked", Message: "The static rules cannot verify an answer."})
	case g.server == nil:
		return local(decision.Ask, reasonFor(g.offline))
	case source == "":
		return local(decision.Ask, decision.Reason{Code: noSource, Message: "No result was kept in this turn, and no source was given."})
	}
	checked, err := g.server.Verify(ctx, client.VerifyRequest{Source: source, Answer: Sendable(answer), SessionID: g.sessionID})
	if err != nil {
		return local(decision.Ask, reasonFor(err))
	}
	return Verified(checked)
}

const noSource = "no_source"

// Unsourced reports whether there was nothing to hold the answer against, as in a turn with no tool call.
func (v Verified) Unsourced() bool { return decision.HasReason(v.Reasons, noSource) }

// Explain gives the reasons, and quotes the first claims behind the verdict.
func (v Verified) Explain() string {
	const mostClaims = 5
	lines := []string{Explain(v.Decision)}
	for _, claim := range v.Detail.Claims {
		if claim.Verdict != v.Verdict || len(lines) > mostClaims {
			continue
		}
		line := fmt.Sprintf("- %s: %.300q", claim.Status, claim.Claim)
		if claim.Passage != "" {
			line += fmt.Sprintf(" The source has: %.600q", claim.Passage)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
