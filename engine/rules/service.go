package rules

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/support/notice"
	"usher/engine/systemone/endpoint"
)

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

// Open loads every room's rules. Call Run to have them see Usher's own events.
func Open(ctx context.Context, store Store, rooms *directory.Directory, pool *endpoint.Pool) (*Service, error) {
	s := &Service{store: store, directory: rooms, pool: pool, own: make(chan ownEvent, maxWaiting), books: map[int64]*book{}}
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
