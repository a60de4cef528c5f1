package chat

import (
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/handlers/console"
	view "usher/views/chat"
)

// SaveBot adds a bot, or changes the one that "was" names. Its keywords follow a new handle.
func (h Handler) SaveBot(c echo.Context) error {
	bot := room.Bot{Handle: console.Text(c, "handle"), Description: console.Text(c, "description")}
	return h.change(c, "Bot saved.", func(s *room.Settings) error {
		if c.QueryParam("was") == "" {
			s.Bots = append(s.Bots, bot)
			return nil
		}
		i, err := findBot(c, s)
		if err != nil {
			return err
		}
		for j, policy := range s.AmbientPolicies {
			if policy.Bot == s.Bots[i].Handle {
				s.AmbientPolicies[j].Bot = bot.Handle
			}
		}
		s.Bots[i] = bot
		return nil
	})
}

// RemoveBot removes a bot with its keywords.
func (h Handler) RemoveBot(c echo.Context) error {
	return h.change(c, "Bot removed.", func(s *room.Settings) error {
		i, err := findBot(c, s)
		if err != nil {
			return err
		}
		s.AmbientPolicies = slices.DeleteFunc(s.AmbientPolicies, func(p room.AmbientPolicy) bool { return p.Bot == s.Bots[i].Handle })
		s.Bots = slices.Delete(s.Bots, i, i+1)
		return nil
	})
}

func findBot(c echo.Context, s *room.Settings) (int, error) {
	i := s.BotIndex(c.QueryParam("was"))
	if i < 0 {
		return i, fault.NotFound("bot", c.QueryParam("was"))
	}
	return i, nil
}

// SaveKeyword adds an ambient policy, or changes the one that "was" and "wasBot" name.
func (h Handler) SaveKeyword(c echo.Context) error {
	seconds, err := console.Whole(c, "cooldownSeconds")
	if err != nil {
		return console.Reject(c, err, h.Page)
	}
	policy := room.AmbientPolicy{Keyword: console.Text(c, "keyword"), Bot: c.FormValue("bot"), CooldownSeconds: seconds}
	saved := "Keyword saved."
	if strings.Contains(policy.Keyword, ",") && !strings.HasPrefix(policy.Keyword, "/") {
		saved += " It matches only as that whole phrase. If you meant a list, add each word by itself."
	}
	return h.change(c, saved, func(s *room.Settings) error {
		if c.QueryParam("was") == "" {
			s.AmbientPolicies = append(s.AmbientPolicies, policy)
			return nil
		}
		i, err := findKeyword(c, s)
		if err == nil {
			s.AmbientPolicies[i] = policy
		}
		return err
	})
}

// RemoveKeyword removes an ambient policy.
func (h Handler) RemoveKeyword(c echo.Context) error {
	return h.change(c, "Keyword removed.", func(s *room.Settings) error {
		i, err := findKeyword(c, s)
		if err == nil {
			s.AmbientPolicies = slices.Delete(s.AmbientPolicies, i, i+1)
		}
		return err
	})
}

func findKeyword(c echo.Context, s *room.Settings) (int, error) {
	keyword, bot := c.QueryParam("was"), c.QueryParam("wasBot")
	i := slices.IndexFunc(s.AmbientPolicies, func(p room.AmbientPolicy) bool { return p.Keyword == keyword && p.Bot == bot })
	if i < 0 {
		return i, fault.NotFound("keyword", keyword)
	}
	return i, nil
}

// SavePolicy sets the room's policy text.
func (h Handler) SavePolicy(c echo.Context) error {
	return h.change(c, "Policy saved.", func(s *room.Settings) error {
		s.NLPolicy = console.Text(c, "nlPolicy")
		return nil
	})
}

func (h Handler) change(c echo.Context, done string, edit directory.Edit) error {
	err := console.EditRoom(c, edit)
	if err == nil {
		return console.Redirect(c, view.Href(console.Of(c).Room), done)
	}
	// Each form edits one item of a list, so a fault at bots.3.handle belongs at its handle.
	if problem, ok := fault.As(err); ok {
		problem.Field = problem.Field[strings.LastIndexByte(problem.Field, '.')+1:]
	}
	return console.Reject(c, err, h.Page)
}
