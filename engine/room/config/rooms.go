package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/rules"
	"usher/engine/rules/webhook"
)

// RoomPlan is what changes in one room. Before's Version is 0 for a new one.
type RoomPlan struct {
	Before, After *room.Room
	// Changes is empty if only rules change.
	Changes     []room.Change
	Rules       []*rules.Rule
	DeleteRules []string
}

func (p *planner) planRooms(server *File, file *given) (err error) {
	var available rules.Setting
	for _, profile := range p.profiles {
		available.Profiles = append(available.Profiles, *profile)
	}
	for _, hook := range p.webhooks {
		available.Webhooks = append(available.Webhooks, webhook.Connection{Name: hook.Name, Settings: hook.Settings})
	}
	rooms := byName(server.Rooms, func(each *Room) string { return each.ID })
	p.DeleteRooms, err = list[Room]{"room", "id", file.Rooms, rooms}.merge(p, func(_ string, before, after *Room) error {
		return p.takeRoom(before, after, available)
	})
	if err != nil {
		return err
	}
	// A room that the file leaves alone must not lose what it uses either.
	for _, id := range slices.Sorted(maps.Keys(rooms)) {
		if err := p.checkReferences(rooms[id].Saved()); err != nil {
			return fault.Under("rooms."+id, err)
		}
	}
	if len(p.DeleteRooms) > 0 {
		p.note("A deleted room takes its log, labels, approvals and agent tokens with it. Importing it again does not bring them back.")
	}
	return nil
}

func (p *planner) checkReferences(r *room.Room) error {
	for field, name := range r.LinkedProfiles {
		if p.profiles[name] == nil {
			return fault.Field(field, "After this import there would be no profile %q. Add it to the file's profiles, or take it out of this room.", name)
		}
	}
	return p.catalog.Check(r)
}

func (p *planner) takeRoom(before, after *Room, available rules.Setting) (err error) {
	action := Edit
	if before == nil {
		before, action = &Room{ID: after.ID}, Add
	}
	if err := after.Normalise(after.ID); err != nil {
		return err
	}
	if err := p.keepMembers(before, after); err != nil {
		return err
	}
	after.Key, after.Version = before.Key, before.Version+1
	plan := RoomPlan{Before: before.Saved(), After: after.Saved()}
	if plan.Changes, err = room.Diff(&before.Settings, &after.Settings); err != nil {
		return err
	}
	if len(plan.Changes) > 0 {
		p.Changes = append(p.Changes, Change{Type: "room", Name: after.ID, Action: action, Fields: plan.Changes})
	}
	available.RoomID = after.ID
	for _, name := range p.catalog.Defaults().ProfilesOf(plan.After) {
		if profile := p.profiles[name]; profile != nil {
			available.Cascade = append(available.Cascade, *profile)
		}
	}
	if err := p.takeRules(&plan, before.Rules, after.Rules, available); err != nil {
		return err
	}
	p.Rooms = append(p.Rooms, plan)
	return nil
}

// keepMembers adds to after the members whom the file does not name, unless they are to be deleted.
func (p *planner) keepMembers(before, after *Room) error {
	unnamed := slices.DeleteFunc(before.MembersNotIn(&after.Settings), func(m room.Member) bool {
		_, named := after.RoleOf(m.User)
		return named
	})
	if p.prune || len(unnamed) == 0 {
		return nil
	}
	p.kept += len(unnamed)
	after.Members = append(after.Members, unnamed...)
	return after.Normalise(after.ID)
}

func (p *planner) takeRules(plan *RoomPlan, before, after []rules.Rule, available rules.Setting) error {
	prefix := plan.After.ID + "/"
	unnamed, named := byName(before, func(each *rules.Rule) string { return each.Name }), map[string]bool{}
	for i := range after {
		rule := &after[i]
		if err := room.CheckID("name", rule.Name); err != nil {
			return fault.Under(fmt.Sprint("rules.", i), err)
		}
		if named[rule.Name] {
			return fault.Field("rules", "%q is listed twice. Keep one.", rule.Name)
		}
		problem := rule.Normalise(available)
		changed, err := record(&p.Diff, "rule", prefix+rule.Name, unnamed[rule.Name], rule)
		switch {
		case err != nil:
			return err
		case changed && problem != nil:
			return fault.Under("rules."+rule.Name, problem)
		case changed:
			plan.Rules = append(plan.Rules, rule)
		case problem != nil:
			p.note("The rule %s is left as it is, but cannot run: %s.", prefix+rule.Name, strings.TrimSuffix(problem.Error(), "."))
		}
		named[rule.Name] = true
		delete(unnamed, rule.Name)
	}
	plan.DeleteRules = p.unnamed("rule", prefix, slices.Sorted(maps.Keys(unnamed)))
	if len(named)+len(unnamed)-len(plan.DeleteRules) > rules.MaxRules {
		return fault.Field("rules", "A room has at most %d rules, counting those that it keeps.", rules.MaxRules)
	}
	return nil
}
