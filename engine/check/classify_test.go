package check

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"usher/engine/decision"
	"usher/engine/systemone/provider"
)

const pixel = `"data:image/png;base64,iVBORw0KGgo="`

// program has the given lines among harmless ones, by their numbers.
func program(lines int, planted map[int]string) string {
	var text strings.Builder
	for n := 1; n <= lines; n++ {
		fmt.Fprintf(&text, "total = total + weights[%d] * 3 %s\n", n, planted[n])
	}
	return text.String()
}

func classify(t rapid.TB, text string, m *model) outcome {
	t.Helper()
	return decide(t, builtIns()[Classify], `{"state": `+quote(text)+`}`, m)
}

func TestClassifyAsksAndDeniesAtItsThresholds(t *testing.T) {
	for p, verdict := range map[float64]decision.Verdict{0.39: decision.Allow, 0.4: decision.Ask, 0.69: decision.Ask, 0.7: decision.Deny} {
		classify(t, "run(x)", &model{script: finding("obfuscation", p)}).
			want(verdict, "findings.#", "5", `findings.#(question=="obfuscation").probability`, fmt.Sprint(p), "findings.0.verdict", `"allow"`, "complete", "true")
	}
}

func TestAFindingOfSeveralLinesIsFoundWhereverItLies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first := rapid.IntRange(1, 690).Draw(t, "first")
		last := first + rapid.IntRange(1, 10).Draw(t, "length")
		text := program(700, map[int]string{first: "READ_KEY", last: "SEND_KEY"})
		if rapid.Bool().Draw(t, "saved on Windows") {
			text = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
		}
		m := &model{script: finding("exfiltration", 0.9, "READ_KEY", "SEND_KEY")}
		m.limits.ContextTokens = rapid.SampledFrom([]int{0, 2048}).Draw(t, "context")
		found := classify(t, text, m).want(decision.Deny, "complete", "true").reply.Get("findings.1.lines")
		if start, end := int(found.Get("start").Int()), int(found.Get("end").Int()); start > first || end < last || end-start > 12*(last-first+1) {
			t.Fatalf("lines %d-%d were found at %s", first, last, found.Raw)
		}
	})
}

func TestEachPlaceOfAFindingIsNamed(t *testing.T) {
	o := classify(t, program(900, map[int]string{20: "WIPE", 120: "WIPE", 850: "WIPE"}), &model{script: finding("concealment", 0.5, "WIPE")})
	o.want(decision.Ask, "findings.3.locations.#", "3")
}

func TestOneFailedChunkIsNeverAPass(t *testing.T) {
	text := program(2000, map[int]string{1000: "STALL"})
	o := classify(t, text, &model{script: finding("exfiltration", -1, "STALL")}).want(decision.Ask, "complete", "false").because("incomplete").because("timeout")
	if lines := o.reply.Get("unscored.0.lines"); lines.Get("start").Int() > 1000 || lines.Get("end").Int() < 1000 {
		t.Errorf("the unscored lines are %s", lines.Raw)
	}
}

func TestDenseTextIsCutToFitASmallModel(t *testing.T) {
	m := &model{script: always("", 0.02), limits: provider.Limits{ContextTokens: 2048}}
	classify(t, strings.Repeat("9f8A+7é=", 5000), m).want(decision.Allow, "complete", "true")
}

func TestLongJSONIsReadToItsEnd(t *testing.T) {
	body := `{"state": {"files": [` + quote(program(600, nil)) + `, "STEAL"]}}`
	decide(t, builtIns()[Classify], body, &model{script: finding("credential_theft", 0.8, "STEAL")}).want(decision.Deny, "findings.0.lines", "null")
}

const scopedPack = `
name: refund
questions:
  rude: {type: noul, instructions: "Is it rude?", scope: ticket.reply}
  large: {type: noul, instructions: "Is it large?", scope: [order.items.0, order.total]}
  odd: {type: noul, instructions: "Is it odd?"}
rules:
  - {code: both, message: Both hold., when: {deny: [{question: rude, value: true}, {question: odd, value: true}]}}
`

func TestAScopedQuestionSeesOnlyItsPaths(t *testing.T) {
	m := &model{script: always("", 0.9)}
	decide(t, custom(t, scopedPack), `{"state": {"ticket": {"reply": "No.", "card": "4242"}, "order": {"items": ["lamp", "rug"], "total": 0}}}`, m).want(decision.Deny)
	want := map[string]string{"rude": `{"ticket.reply":"No."}`, "large": `{"order.items.0":"lamp","order.total":0}`}
	for _, request := range m.asked {
		if state, scoped := want[request.Questions[0].Name]; scoped && string(request.State) != state || len(m.asked) != 3 {
			t.Errorf("%s saw %s, in one of %d requests", request.Questions[0].Name, request.State, len(m.asked))
		}
	}
}

func TestAnUnresolvedScopeAsksInEveryMode(t *testing.T) {
	for _, m := range []*model{{script: always("", 0.1)}, {}} {
		decide(t, custom(t, scopedPack), `{"ticket": {"reply": "Yes."}, "order": {"total": 3}}`, m).
			want(decision.Ask, "unresolved", `["order.items.0"]`, "findings.1.probability", "null").because("unresolved_scope")
	}
}

func TestNestedNamesDoNotMultiplyTheWork(t *testing.T) {
	m := &model{script: always("", 0.02)}
	body := `{"state": {"` + strings.Repeat("n", 70) + `": [` + strings.Repeat("0,", 20_000) + `0]}}`
	if decide(t, builtIns()[Classify], body, m).want(decision.Allow); len(m.asked) > 8 {
		t.Errorf("%d bytes took %d requests", len(body), len(m.asked))
	}
}

func TestAnImageReachesTheModelInEachUsualForm(t *testing.T) {
	for _, media := range []string{
		`"image": ` + pixel,
		`"images": [{"content_type": "image/png", "base64": ` + pixel + `}]`,
		`"images": [{"type": "image_url", "image_url": {"url": ` + pixel + `}}]`,
		`"images": [{"type": "image", "source": {"type": "base64", "data": ` + pixel + `}}]`,
	} {
		for _, name := range []string{Classify, Route} {
			m := &model{script: always("", 0.02)}
			decide(t, builtIns()[name], `{"state": "x", `+media+`}`, m)
			if images := m.asked[0].Images; len(images) != 1 || quote(images[0].DataURL()) != pixel {
				t.Errorf("%s with %.50s sent %v", name, media, images)
			}
		}
	}
}

func TestAPackWithNoRulesSaysWhyItAllows(t *testing.T) {
	k := custom(t, "name: tone\nquestions:\n  rude: {type: noul, instructions: Is it rude}\n")
	decide(t, k, `{"state": "x"}`, &model{script: always("", 0.95)}).want(decision.Allow, "findings.0.probability", "0.95").because("no_rules")
}

func TestBadRequestsAreRefusedByName(t *testing.T) {
	for _, c := range [][3]string{
		{Classify, `{}`, "state: "},
		{Classify, `{"state": "x", "images": ["https://example.com/a.png"]}`, "images.0: Images and audio must be inline data, not URLs"},
		{Classify, `{"images": [` + pixel + `], "audio": "data:audio/wav;base64,UklGRg=="}`, "audio: Images and audio cannot share"},
		{Classify, `{"state": "x", "image": "https://example.com/a.png"}`, "image.0: Images and audio must be inline data, not URLs"},
		{Classify, `{"images": [{"url": "https://example.com/a.png"}]}`, "images.0: Images and audio must be inline data, not URLs"},
		{Classify, `{"images": [{"path": "a.png"}]}`, "images.0: Send the file inline"},
		{Classify, `{"images": [` + pixel + `], "audio": {"data": "data:audio/wav;base64,UklGRg=="}}`, "audio: Images and audio cannot share"},
		{Classify, `{"audio": ["data:audio/wav;base64,UklGRg==", "data:audio/wav;base64,UklGRg=="]}`, "audio: A request takes one clip"},
		{Classify, `{"state": "x", "pack": "compact"}`, "pack: "},
		{Classify, `{"state": "` + strings.Repeat("x", MaxText) + `"}`, "4 MiB"},
		{Route, `{"state": "x", "destinations": ["one"]}`, "destinations: Give 2 to 255, not 1"},
		{Route, `{"state": "x", "destinations": []}`, "destinations: Give 2 to 255, not 0"},
		{Route, `{"state": "x", "destinations": ["a", "a"]}`, "destinations.1: "},
		{Route, `{"audio": "file:///tmp/a.wav"}`, "audio: Images and audio must be inline"},
		{Verify, `{"source": "x"}`, "claims: "},
		{Verify, `{"source": "x", "answer": "Shall I?"}`, "no statement"},
		{Verify, `{"source": "` + strings.Repeat("word ", 40_000) + `", "answer": "` + strings.Repeat("It is. ", 100) + `"}`, "2000 model requests"},
		{"candidates", `{"candidates": [{"a": 1}], "constraints": [{"field": "a", "operator": "about", "value": 1}]}`, "constraints.0.operator: "},
		{"leastWorst", `{"paths": [1,2,3,4,5,6,7,8,9,10,11], "tradeoffs": "x"}`, "paths: Give 2 to 10"},
		{"screenAction", `{"goal": "x", "actions": ["a"]}`, "images: "},
		{"compact", `{"messages": ["hello"], "goal": "x"}`, "messages.0: "},
	} {
		if _, err := prepared(builtIns()[c[0]], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %.80s: want %q, got %v", c[0], c[1], c[2], err)
		}
	}
}
