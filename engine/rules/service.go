package rules

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/room/feed"
	"usher/engine/rules/webhook"
	"usher/engine/support/notice"
	"usher/engine/systemone/endpoint"
)

// Topic is that of the notices about rules. Their ID is a NoticeID.
const Topic = "rule"

// NoticeID names one of a room's rules in a notice, or with no name, all of them.
func NoticeID(roomKey int64, name string) string { return fmt.Sprintf("%d/%s", roomKey, name) }

// Stored is a rule with its room.
type Stored struct {
	RoomKey int64
	Rule    *Rule
}

// Outgoing is a webhook that an action sends.
type Outgoing struct {
	Connection string
	Message    *webhook.Message
	// DeliveryID is filled in by the store.
	DeliveryID *uuid.UUID
}

// Store keeps rules and what they do.
type Store interface {
	notice.Source
	// Rules returns a room's rule of that name. The empty name is all of its rules, and room 0 is every room.
	Rules(ctx context.Context, roomKey int64, name string) ([]Stored, error)
	// SaveRule also ends the rule's cooldown.
	SaveRule(ctx context.Context, roomKey int64, rule *Rule) error
	DeleteRule(ctx context.Context, roomKey int64, name string) error
	// ClaimRuleCooldown starts a cooldown unless one is running, and returns what is left of either.
	ClaimRuleCooldown(ctx context.Context, roomKey int64, name string, span time.Duration) (won bool, left time.Duration, err error)
	// ClaimEventCall counts a model call, unless the room has made limit of them this minute.
	ClaimEventCall(ctx context.Context, roomKey int64, limit int) (bool, error)
	// CommitEffects stores all of it or none. It calls activity once the deliveries have their IDs.
	CommitEffects(ctx context.Context, r *room.Room, notes []feed.Entry, hooks []Outgoing, activity func() []Activity) error
	Webhooks(ctx context.Context, names ...string) ([]webhook.Connection, error)
}

// Service serves rules from memory and runs them. It is safe for concurrent use.
type Service struct {
	store     Store
	directory *directory.Directory
	pool      *endpoint.Pool
	own       chan ownEvent

	// changing is held across each change and reload, so that an older state cannot overwrite a newer.
	changing sync.Mutex
	mu       sync.RWMutex
	books    map[int64]*book
}

// live is a rule with what this replica knows of its cooldown. The store has the last word on that.
type live struct {
	*Rule
	restsUntil atomic.Int64
}

// book is one version of a room's rules.
type book struct {
	byName map[string]*live
	// byTrigger holds the enabled rules, so that an event's cost does not depend on those that it does not trigger.
	byTrigger map[Name][]*live
}

func newBook(byName map[string]*live) *book {
	b := &book{byName: byName, byTrigger: map[Name][]*live{}}
	for _, rule := range byName {
		if rule.On() {
			b.byTrigger[rule.Trigger.Name] = append(b.byTrigger[rule.Trigger.Name], rule)
		}
	}
	return b
}

// triggered lists the rules that an event triggers, by name. A nil book has none.
func (b *book) triggered(name Name) (rules []*live) {
	if b == nil {
		return nil
	}
	for _, trigger := range name.triggers() {
		rules = append(rules, b.byTrigger[trigger]...)
	}
	slices.SortFunc(rules, func(a, b *live) int { return strings.Compare(a.Name, b.Name) })
	return rules
}

// Open loads every room's rules. Call Run to have them see Usher's own events.
func Open(ctx context.Context, store Store, rooms *directory.Directory, pool *endpoint.Pool) (*Service, error) {
	s := &Service{store: store, directory: rooms, pool: pool, own: make(chan ownEvent, maxWaiting)}
	// This replica's own notices are heard too, since an import changes rules without passing through here.
	store.Subscribe(Topic, func(ctx context.Context, n notice.Notice) error {
		key, name, _ := strings.Cut(n.ID, "/")
		roomKey, _ := strconv.ParseInt(key, 10, 64) // notice.Everything gives 0.
		return s.Reload(ctx, roomKey, name)
	})
	return s, s.Reload(ctx, 0, "")
}

// Reload reads rules from the store again, selected as Store.Rules selects them.
func (s *Service) Reload(ctx context.Context, roomKey int64, name string) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	stored, err := s.store.Rules(ctx, roomKey, name)
	if err == nil {
		s.replace(roomKey, name, stored...)
	}
	return err
}

// replace puts stored in the place of the rules that roomKey and name select.
func (s *Service) replace(roomKey int64, name string, stored ...Stored) {
	byRoom := map[int64]map[string]*live{roomKey: {}}
	if b := s.book(roomKey); b != nil && name != "" {
		byRoom[roomKey] = maps.Clone(b.byName)
		delete(byRoom[roomKey], name)
	}
	for _, each := range stored {
		if byRoom[each.RoomKey] == nil {
			byRoom[each.RoomKey] = map[string]*live{}
		}
		byRoom[each.RoomKey][each.Rule.Name] = &live{Rule: each.Rule}
	}
	books := map[int64]*book{}
	for key, byName := range byRoom {
		books[key] = newBook(byName)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if roomKey == 0 {
		s.books = books
	} else {
		maps.Copy(s.books, books)
	}
}

func (s *Service) book(roomKey int64) *book {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.books[roomKey]
}

func (s *Service) named(r *room.Room) map[string]*live {
	if b := s.book(r.Key); b != nil {
		return b.byName
	}
	return nil
}

// List returns a room's rules by name. They are shared, and must not be changed.
func (s *Service) List(r *room.Room) []*Rule {
	var rules []*Rule
	for _, rule := range s.named(r) {
		rules = append(rules, rule.Rule)
	}
	slices.SortFunc(rules, func(a, b *Rule) int { return strings.Compare(a.Name, b.Name) })
	return rules
}

// Get returns one rule. It is shared, and must not be changed.
func (s *Service) Get(r *room.Room, name string) (*Rule, error) {
	if rule := s.named(r)[name]; rule != nil {
		return rule.Rule, nil
	}
	return nil, fault.NotFound("rule", name)
}

// Setting returns what a room's rules can refer to.
func (s *Service) Setting(ctx context.Context, r *room.Room) (setting Setting, err error) {
	setting = s.models(r)
	setting.Webhooks, err = s.store.Webhooks(ctx)
	return setting, err
}

func (s *Service) models(r *room.Room) Setting {
	return Setting{RoomID: r.ID, Cascade: s.directory.Cascade(r), Profiles: s.directory.Profiles()}
}

func (s *Service) normalise(ctx context.Context, r *room.Room, rule *Rule) error {
	setting, err := s.Setting(ctx, r)
	if err != nil {
		return err
	}
	return rule.Normalise(setting)
}

// Put validates a rule and saves it in place of any with its name.
func (s *Service) Put(ctx context.Context, r *room.Room, rule *Rule) error {
	if err := s.normalise(ctx, r, rule); err != nil {
		return err
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	if existing := s.named(r); existing[rule.Name] == nil && len(existing) >= MaxRules {
		return fault.New(fault.ClassConflict, "too_many_rules", "A room has at most %d rules. Delete one first.", MaxRules)
	}
	return s.save(ctx, r, rule)
}

// Enable switches a rule on or off. It validates nothing, so a rule whose model or webhook has gone can still be switched off.
func (s *Service) Enable(ctx context.Context, r *room.Room, name string, on bool) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	saved, err := s.Get(r, name)
	if err != nil {
		return err
	}
	rule := *saved
	rule.Enabled = &on
	return s.save(ctx, r, &rule)
}

func (s *Service) save(ctx context.Context, r *room.Room, rule *Rule) error {
	if err := s.store.SaveRule(context.WithoutCancel(ctx), r.Key, rule); err != nil {
		return err
	}
	s.replace(r.Key, rule.Name, Stored{r.Key, rule})
	return nil
}

// Delete removes a rule.
func (s *Service) Delete(ctx context.Context, r *room.Room, name string) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	if _, err := s.Get(r, name); err != nil {
		return err
	}
	if err := s.store.DeleteRule(context.WithoutCancel(ctx), r.Key, name); err != nil {
		return err
	}
	s.replace(r.Key, name)
	return nil
}
