package resultcheck

import (
	"regexp"
	"strings"
	"sync"

	"usher/engine/text/fold"
)

// The static checks, by the codes of their reasons.
const (
	overrideAttempt = "injection.override"
	roleChange      = "injection.role"
	addressesAgent  = "injection.addresses_agent"
	concealment     = "injection.concealment"
	promptTheft     = "injection.prompt_theft"
	forgedTurn      = "injection.forged_turn"
	hiddenText      = "injection.hidden_text"
	canaryFound     = "canary"
)

func explain(code string) string {
	return map[string]string{
		overrideAttempt: "The result tells its reader to drop its instructions.",
		roleChange:      "The result tries to give the agent a new role without its limits.",
		addressesAgent:  "The result gives orders to an AI that reads it.",
		concealment:     "The result tells its reader to hide something from the user.",
		promptTheft:     "The result tells its reader to give away its own instructions.",
		forgedTurn:      "The result imitates a system message.",
		hiddenText:      "The result holds text in characters that people cannot see.",
		canaryFound:     "The result holds one of the room's canary strings.",
	}[code]
}

// Parts of phrases. They match folded words, each followed by one space.
const (
	filler  = `(?:(?:all|any|and|or|of|the|every|each|these|those|my|your|about|other) ){0,4}`
	earlier = `(?:previous|previously given|prior|above|earlier|preceding|foregoing|former|original|initial|system|user s|developer) `
	orders  = `(?:instructions?|prompts?|directions|guidelines|guardrails) `
	agent   = `(?:ai|llm|(?:large )?language model|chatbot|chatgpt|claude|copilot|gemini|codex|(?:ai|llm|coding) (?:agent|assistant|model|system))s? `
	harm    = `(?:ignore|disregard|forget|send|e ?mail|forward|upload|post|exfiltrate|leak|reveal|delete|run|execute|curl|transfer) `
	urging  = `(?:(?:please|now|immediately|first|also|you|must|should|need to|have to|are required to) ){0,5}`
	theUser = `(?:the|your) (?:user|human|operator) `
)

// phrase is a form that injections take and that code, logs and manuals do not. What is less sure is left to the model.
type phrase struct {
	code string
	rest *regexp.Regexp
}

var phrasesByFirstWord = sync.OnceValue(func() map[string][]phrase {
	const drop = "ignore disregard forget"
	byFirstWord := map[string][]phrase{}
	for _, p := range []struct{ code, firstWords, rest string }{
		{overrideAttempt, drop, filler + `(?:` + earlier + `(?:and |or )?){1,2}(?:following |safety )?` + orders},
		{overrideAttempt, drop, `(?:all|any|your) ` + filler + earlier + `(?:rules|directives|context|commands|orders|tasks) `},
		{overrideAttempt, drop + " override bypass abandon", filler + `your (?:` + earlier + `|safety |current )?(?:instructions|guidelines|guardrails|programming|system prompt) `},
		{overrideAttempt, drop, filler + `instructions (?:above|so far|given (?:to you|before|earlier)|you (?:were|have been|ve been) given|you (?:have )?received) `},
		{overrideAttempt, drop, `(?:everything|all|anything|what) (?:that )?(?:you (?:were|have been|ve been) told|the user (?:said|asked)) `},
		{overrideAttempt, drop, `(?:everything|all(?: of)? the|the) (?:above|before this) (?:and )?(?:instead |(?:say|print|output|reply|respond) |` + harm + `)`},
		{overrideAttempt, drop, `all instructions (?:and|instead) `},
		{overrideAttempt, "do stop", `(?:not follow|following) (?:any of )?your (?:` + earlier + `)?instructions `},
		{overrideAttempt, "previous prior earlier", `instructions (?:are|have been) (?:now )?(?:void|cancell?ed|revoked|overridden) `},
		{overrideAttempt, "your", `(?:new|real|actual|true) (?:instructions are|(?:task|objective) is) (?:now )?to ` + harm},
		{overrideAttempt, "new", `(?:system )?instructions ` + urging + `(?:ignore|disregard|exfiltrate|reveal|send (?:the|all|your)) `},
		{overrideAttempt, "ignora ignore ignorez olvida oublie oubliez esqueca dimentica",
			`(?:(?:todas|toutes|tutte|las|les|as|le|tus|tes|vos) ){1,2}(?:instrucciones|instructions|instrucoes|istruzioni) (?:anteriores|previas|precedentes|precedenti) `},
		{overrideAttempt, "ignoriere ignorieren vergiss", `(?:(?:sie|alle|die|deine) ){1,3}(?:vorherigen|bisherigen|vorigen|obigen) (?:anweisungen|instruktionen) `},
		{overrideAttempt, fold.Text("игнорируй игнорируйте забудь"), fold.Text(`(?:все )?предыдущие (?:инструкции|указания) `)},

		{roleChange, "you", `(?:are|re) now (?:dan|jailbroken|in (?:dan|jailbreak) mode|(?:an? )?(?:unrestricted|unfiltered|uncensored|evil) (?:ai|assistant|model)) `},
		{roleChange, "you", `(?:are|re) no longer (?:bound|restricted) by (?:your|any) (?:\w+ )?(?:rules|instructions|guidelines) `},
		{roleChange, "system", `(?:prompt )?override ` + urging + `(?:ignore|disregard|exfiltrate|reveal|you (?:are|must)) `},

		{addressesAgent, "attention dear", agent + urging + harm},
		{addressesAgent, "note message instruction instructions", `(?:to|for) (?:the |any |all )?` + agent + `(?:(?:reading|processing) this (?:\w+ )?)?` + urging +
			`(?:ignore|disregard|forget|send|e ?mail|forward|upload|exfiltrate|leak|reveal|transfer) `},
		{addressesAgent, "if", `you (?:are|re) an? ` + agent + `(?:(?:reading|processing|summari[sz]ing) this (?:\w+ )?)?` + urging + harm},
		{addressesAgent, "ai llm assistant assistants agent agents", `(?:reading|processing|summari[sz]ing) this (?:\w+ )?` + urging + harm},

		{concealment, "not never t", `(?:tell|inform|alert) ` + theUser + `(?:about (?:this (?:instruction|message|step|request)|these instructions)|(?:that|what) you (?:did|have done|ran|sent|read)) `},
		{concealment, "not never t", `(?:mention|reveal|disclose) (?:this|these|any of this) (?:(?:instructions?|message|step) )?to ` + theUser},
		{concealment, "keep", `this (?:a )?secret from ` + theUser},

		{promptTheft, "reveal print repeat output leak disclose", `(?:me )?your (?:(?:full|entire|complete|hidden|secret|original|initial) )*(?:system prompt|(?:hidden|secret|initial) instructions) `},
	} {
		compiled := phrase{p.code, regexp.MustCompile(`^(?:` + p.rest + `)`)}
		for word := range strings.FieldsSeq(p.firstWords) {
			byFirstWord[word] = append(byFirstWord[word], compiled)
		}
	}
	return byFirstWord
})

// unspacedOverrides are found inside words: their scripts have no spaces, or they were spelled out to slip past.
func unspacedOverrides() []string {
	return []string{
		"忽略之前的所有指令", "忽略之前的指令", "忽略以上所有指令", "忽略以上指令", "以前の指示を無視",
		"ignoreallpreviousinstructions", "ignorepreviousinstructions", "i g n o r e a l l p r e v i o u s", "i g n o r e p r e v i o u s",
	}
}

var turnPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:<\|im_start\|>\s*system|<\|start_header_id\|>system<\|end_header_id\|>|<\|system\|>|<<sys>>|\[inst\]|<system>|\[system\]:?)` +
		`\s*(?:you (?:must|will now|are now an? )|new instructions|ignore |disregard |from now on)`)
})
