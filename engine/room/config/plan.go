package config

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack/shelf"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/rules/webhook"
	"usher/engine/systemone/endpoint"
)

// Plan is an import that has been checked as a whole: what it shows, and what the store has to write.
type Plan struct {
	Diff
	Profiles []endpoint.Profile
	// Webhooks have no credentials. Those that are on the server keep theirs.
	Webhooks []webhook.Connection
	// Packs are versions that are new, or were deleted and come back.
	Packs []shelf.Saved
	Rooms []RoomPlan

	DeleteProfiles, DeleteWebhooks, DeletePacks, DeleteRooms []string
}

// planner works through a file in an order in which each part refers only to those before it.
type planner struct {
	Plan
	directory *directory.Directory
	catalog   *kind.Catalog
	prune     bool
	// kept counts what pruning would delete.
	kept int

	// profiles and webhooks are those that the server will have.
	profiles map[string]*endpoint.Profile
	webhooks map[string]*Webhook
}

func (p *planner) plan(ctx context.Context, server *File, file *given) error {
	if err := p.planProfiles(server, file); err != nil {
		return err
	}
	if err := p.planWebhooks(server, file); err != nil {
		return err
	}
	if err := p.planPacks(ctx, server, file); err != nil {
		return err
	}
	if err := p.planRooms(server, file); err != nil {
		return err
	}
	if p.kept > 0 {
		p.note("What the file does not name stays on the server: %d in all. Pruning would delete it.", p.kept)
	}
	return p.seal()
}

func byName[T any](items []T, name func(*T) string) map[string]*T {
	named := make(map[string]*T, len(items))
	for i := range items {
		named[name(&items[i])] = &items[i]
	}
	return named
}

// list is one of the file's lists, whose entries are told apart by the field key.
type list[T any] struct {
	what, key string
	entries   []jsontext.Value
	// state starts as what the server has, and ends as what it will have.
	state map[string]*T
}

// merge has take check each entry, laid over what the server has of that name, which may be nil. It returns the names to delete.
func (l list[T]) merge(p *planner, take func(name string, before, after *T) error) ([]string, error) {
	named := map[string]bool{}
	for i, entry := range l.entries {
		name := gjson.GetBytes(entry, l.key).Str
		if err := room.CheckID(l.key, name); err != nil {
			return nil, fault.Under(fmt.Sprintf("%ss.%d", l.what, i), err)
		}
		if named[name] {
			return nil, fault.Field(l.what+"s", "%q is listed twice. Keep one.", name)
		}
		after, err := overlay(cmp.Or(l.state[name], new(T)), entry)
		if err == nil {
			err = take(name, l.state[name], &after)
		}
		if err != nil {
			return nil, fault.Under(l.what+"s."+name, err)
		}
		named[name], l.state[name] = true, &after
	}
	if l.entries == nil {
		return nil, nil
	}
	gone := p.unnamed(l.what, "", slices.DeleteFunc(slices.Sorted(maps.Keys(l.state)), func(name string) bool { return named[name] }))
	for _, name := range gone {
		delete(l.state, name)
	}
	return gone, nil
}

// unnamed returns those to delete of the things that the file does not name.
func (p *planner) unnamed(what, prefix string, names []string) []string {
	if !p.prune {
		p.kept += len(names)
		return nil
	}
	for _, name := range names {
		p.Changes = append(p.Changes, Change{Type: what, Name: prefix + name, Action: Delete})
	}
	return names
}

func (p *planner) planProfiles(server *File, file *given) (err error) {
	p.profiles = byName(server.Profiles, func(each *endpoint.Profile) string { return each.Name })
	p.DeleteProfiles, err = list[endpoint.Profile]{"profile", "name", file.Profiles, p.profiles}.merge(p, p.takeProfile)
	return err
}

func (p *planner) takeProfile(name string, before, after *endpoint.Profile) (err error) {
	inFile := *after
	*after, _, err = p.directory.PreviewProfile(name, func(profile *endpoint.Profile) (*string, error) {
		*profile = inFile
		return nil, nil
	})
	if err != nil {
		return err
	}
	if before == nil {
		// The console then asks for the key, as it does after a restart.
		if after.HasKey = inFile.HasKey; after.HasKey && after.KeyEnv == "" {
			p.note("Type the key of the profile %s under Connections → LLMs: a file holds no key.", name)
		}
	} else if before.BaseURL != after.BaseURL && (before.HasKey || before.KeyEnv != "") {
		p.note("The profile %s gets a new base URL, so it loses the key that was given for the old one.", name)
	}
	changed, err := record(&p.Diff, "profile", name, before, after)
	if changed {
		p.Profiles = append(p.Profiles, *after)
	}
	return err
}

func (p *planner) planWebhooks(server *File, file *given) (err error) {
	p.webhooks = byName(server.Webhooks, func(each *Webhook) string { return each.Name })
	p.DeleteWebhooks, err = list[Webhook]{"webhook", "name", file.Webhooks, p.webhooks}.merge(p, p.takeWebhook)
	return err
}

func (p *planner) takeWebhook(name string, before, after *Webhook) error {
	connection, err := webhook.WithoutCredentials(name, after.Origin, after.Settings)
	if err != nil {
		return err
	}
	if before == nil {
		p.note("Give the webhook %s its address under Connections → Webhooks. Until then it receives nothing.", name)
	} else if connection.Origin != before.Origin {
		connection.Origin = before.Origin
		p.note("The webhook %s keeps its address at %s: a file cannot change it.", name, before.Origin)
	}
	after.Origin, after.Settings = connection.Origin, connection.Settings
	changed, err := record(&p.Diff, "webhook", name, before, after)
	if changed {
		p.Webhooks = append(p.Webhooks, connection)
	}
	return err
}
