package api

import (
	"usher/engine/fault"
	"usher/engine/rules"
	"usher/store"
)

// Rules edits a room's event rules, takes its events, and lists what came of them.
type Rules struct {
	Service *rules.Service
	Store   *store.Store
}

type ruleList struct {
	Rules []*rules.Rule `json:"rules"`
}

// List returns every rule of the room.
func (h Rules) List(c Call) error { return c.OK(ruleList{h.Service.List(c.Room)}, nil) }

// Get returns one rule.
func (h Rules) Get(c Call) error { return c.OK(h.Service.Get(c.Room, c.pathText("name"))) }

// Put creates a rule or replaces it whole. It takes back what Get gave.
func (h Rules) Put(c Call) error {
	rule := &rules.Rule{Name: c.pathText("name")}
	if err := c.Read(rule); err != nil {
		return err
	}
	if rule.Name != c.pathText("name") {
		return fault.Field("name", "This differs from the name in the path. Leave it out.")
	}
	return c.OK(rule, h.Service.Put(c.Request().Context(), c.Room, rule))
}

// Delete removes a rule.
func (h Rules) Delete(c Call) error {
	return c.Done(h.Service.Delete(c.Request().Context(), c.Room, c.pathText("name")))
}

// Post runs the room's rules on one event.
func (h Rules) Post(c Call) error {
	body, err := c.Body(rules.MaxEventBytes)
	if err != nil {
		return err
	}
	post, err := rules.ParsePost(body)
	if err != nil {
		return err
	}
	return c.OK(h.Service.Post(c.Request().Context(), c.Room, post.Event, post.DryRun))
}

// Activity returns a page of what the rules have done.
func (h Rules) Activity(c Call) error {
	query, err := rules.ParseQuery(c.QueryParams())
	if err != nil {
		return err
	}
	return c.OK(h.Store.Activity(c.Request().Context(), c.Room.Key, query))
}
