package room

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"usher/engine/fault"
	"usher/engine/text/words"
)

// Limits on what a room says about its conversation.
const (
	MaxBots            = 12
	maxAmbientPolicies = 100
	maxPolicyLength    = 8000
	maxPhraseLength    = 500
	maxCooldownSeconds = 24 * 60 * 60
)

// defaultCooldownSeconds is how long an ambient policy rests after it has fired, unless it says otherwise.
const defaultCooldownSeconds = 60

// NoBot is the option that stands beside the bots' handles, so no bot may be called by it.
const NoBot = "silence"

// Chat is what a room says about its conversation.
type Chat struct {
	Bots            []Bot           `json:"bots"`
	AmbientPolicies []AmbientPolicy `json:"ambientPolicies"`
	// NLPolicy says in plain words what agents must not say.
	NLPolicy string `json:"nlPolicy"`
}

// Bot is an agent that the room's messages can mention. Being one grants no rights.
type Bot struct {
	Handle      string `json:"handle"`
	Description string `json:"description"`
}

// AmbientPolicy lets a bot speak without being mentioned.
type AmbientPolicy struct {
	// Keyword is a substring or a /regular expression/.
	Keyword string `json:"keyword"`
	// Bot is a handle. Without one, the host chooses who answers.
	Bot             string `json:"bot,omitzero"`
	CooldownSeconds *int   `json:"cooldownSeconds,omitzero"`
}

// Cooldown is how long the policy rests after it has fired.
func (p AmbientPolicy) Cooldown() time.Duration {
	return time.Duration(*cmp.Or(p.CooldownSeconds, new(defaultCooldownSeconds))) * time.Second
}

// BotIndex finds a bot by its handle in any case, with or without the @. It is -1 for none.
func (c *Chat) BotIndex(handle string) int {
	folded := words.Fold(bareHandle(handle))
	return slices.IndexFunc(c.Bots, func(b Bot) bool { return words.Fold(b.Handle) == folded })
}

func bareHandle(handle string) string { return strings.TrimPrefix(strings.TrimSpace(handle), "@") }

func (c *Chat) normaliseChat() error {
	if len(c.Bots) > MaxBots {
		return fault.Field("bots", "A room has at most %d bots, and this makes %d. Remove one first.", MaxBots, len(c.Bots))
	}
	for i := range c.Bots {
		if err := c.normaliseBot(i); err != nil {
			return fault.Under(fmt.Sprintf("bots.%d", i), err)
		}
	}
	if len(c.AmbientPolicies) > maxAmbientPolicies {
		return fault.Field("ambientPolicies", "A room has at most %d ambient policies. Join some in one /regex/.", maxAmbientPolicies)
	}
	for i := range c.AmbientPolicies {
		if err := c.normaliseAmbientPolicy(i); err != nil {
			return fault.Under(fmt.Sprintf("ambientPolicies.%d", i), err)
		}
	}
	c.NLPolicy = strings.TrimSpace(strings.ReplaceAll(c.NLPolicy, "\r\n", "\n"))
	return CheckPolicyText("nlPolicy", c.NLPolicy)
}

// CheckPolicyText accepts a room's policy in plain words.
func CheckPolicyText(field, text string) error {
	return checkText(field, text, maxPolicyLength)
}

func (c *Chat) normaliseBot(i int) error {
	bot := &c.Bots[i]
	bot.Handle, bot.Description = bareHandle(bot.Handle), strings.TrimSpace(bot.Description)
	switch {
	case !words.IsHandle(bot.Handle):
		return fault.Field("handle", "Use 1 to %d letters of any script, digits or _, with - or . between them.", words.MaxHandleLength)
	case words.Fold(bot.Handle) == NoBot:
		return fault.Field("handle", "%q stands for summoning nobody. Choose another handle.", NoBot)
	case c.BotIndex(bot.Handle) < i:
		return fault.Field("handle", "There is already a bot @%s. Handles must differ by more than case.", bot.Handle)
	}
	return checkText("description", bot.Description, maxPhraseLength)
}

func (c *Chat) normaliseAmbientPolicy(i int) error {
	policy := &c.AmbientPolicies[i]
	if policy.Keyword = strings.TrimSpace(policy.Keyword); policy.Keyword == "" {
		return fault.Field("keyword", "Give the text to listen for, or a /regex/.")
	}
	if err := fault.CheckLine("keyword", policy.Keyword, maxPhraseLength); err != nil {
		return err
	}
	if _, err := words.ParseKeyword(policy.Keyword); err != nil {
		return fault.Field("keyword", "This regular expression cannot be used: %v. Write it in RE2 syntax, or drop the slashes to match plain text.", err)
	}
	if policy.Bot != "" {
		bot := c.BotIndex(policy.Bot)
		if bot < 0 {
			return fault.Field("bot", "The policy for %q names @%s, which is not one of the room's bots. Add the bot, or change the policy.",
				policy.Keyword, bareHandle(policy.Bot))
		}
		policy.Bot = c.Bots[bot].Handle
	}
	if slices.ContainsFunc(c.AmbientPolicies[:i], func(p AmbientPolicy) bool { return p.Keyword == policy.Keyword && p.Bot == policy.Bot }) {
		return fault.Field("keyword", "There is already a policy with this keyword and bot. Keep one.")
	}
	return checkRange("cooldownSeconds", policy.CooldownSeconds, 0, maxCooldownSeconds)
}
