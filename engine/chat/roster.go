package chat

import (
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"usher/engine/room"
	"usher/engine/text/words"
)

// roster is one version of a room, prepared for reading its messages.
type roster struct {
	room *room.Room
	// bots and members give each name by its folded form. A room can have many members, and few messages need them.
	bots     map[string]string
	members  func() map[string]string
	policies []policy
}

type policy struct {
	room.AmbientPolicy
	keyword  words.Keyword
	cooldown MarkID
}

func (c *Chat) roster(r *room.Room) *roster {
	if cached, ok := c.rosters.GetIfPresent(r.Key); ok && cached.room == r {
		return cached
	}
	made := newRoster(r)
	c.rosters.Set(r.Key, made)
	return made
}

func newRoster(r *room.Room) *roster {
	made := &roster{room: r, bots: map[string]string{}, members: sync.OnceValue(func() map[string]string {
		members := make(map[string]string, len(r.Members))
		for _, member := range r.Members {
			members[words.Fold(member.User)] = member.User
		}
		return members
	})}
	for _, bot := range r.Bots {
		made.bots[words.Fold(bot.Handle)] = bot.Handle
	}
	for _, p := range r.AmbientPolicies {
		keyword, _ := words.ParseKeyword(p.Keyword) // It was checked when the room was saved.
		// A cooldown follows its policy when others are added or removed around it.
		sum := sha256.Sum256([]byte(p.Bot + "\n" + p.Keyword + "\n" + p.Cooldown().String()))
		made.policies = append(made.policies, policy{p, keyword, MarkID{r.Key, "cooldown:" + hex.EncodeToString(sum[:8])}})
	}
	return made
}

// name returns a bot's or member's name as the room spells it.
func (r *roster) name(folded string) (string, bool) {
	if handle, ok := r.bots[folded]; ok {
		return handle, true
	}
	user, ok := r.members()[folded]
	return user, ok
}

// mentions is who a text addresses.
type mentions struct {
	// all may hold text of the message. known has only the names that the room configures, and bots the bots among them.
	all, known, bots []string
	everyone         bool
}

func (r *roster) mentionsIn(text string) (found mentions) {
	isKnown := func(folded string) bool {
		_, ok := r.name(folded)
		return ok || meansEveryone(folded)
	}
	for _, handle := range words.Mentions(text, isKnown) {
		folded := words.Fold(handle)
		switch name, known := r.name(folded); {
		case known:
			found.all, found.known = append(found.all, name), append(found.known, name)
		case meansEveryone(folded):
			found.everyone = true
		default:
			found.all = append(found.all, handle)
		}
		if bot, ok := r.bots[folded]; ok {
			found.bots = append(found.bots, bot)
		}
	}
	return found
}

func meansEveryone(folded string) bool {
	switch folded {
	case "all", "everyone", "here", "channel", "room":
		return true
	}
	return false
}
