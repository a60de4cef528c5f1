package session

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"github.com/maypok86/otter/v2"

	"usher/engine/kind"
	"usher/engine/support/cache"
	"usher/engine/support/notice"
	"usher/engine/support/timely"
)

const (
	cachedSessions = 20_000
	// freshFor bounds how stale a state can be while notices are not getting through.
	freshFor = 5 * time.Second
	// storeTimeout leaves time to record the decision that says the ledger failed.
	storeTimeout = 1500 * time.Millisecond
)

// Key names a session within the room that has this room.Room.Key.
type Key struct {
	Room int64
	ID   string
}

// Of returns the session that a request belongs to.
func Of(in *kind.Input) Key { return Key{Room: in.Room.Key, ID: in.Session()} }

func (k Key) String() string { return strconv.FormatInt(k.Room, 10) + " " + k.ID }

// Ledger reads sessions from memory and writes them through. It is safe for concurrent use.
type Ledger struct {
	store  Store
	secret []byte
	states cache.Of[Key, State]
	used   usedSet
	// unsaved holds the untrusted marks that the store did not take.
	unsaved cache.Of[Key, Source]
}

// Open returns the ledger in store. Call Run to keep sessions in use from going idle.
func Open(ctx context.Context, store Store) (*Ledger, error) {
	secret, err := store.LedgerKey(ctx, []byte(rand.Text()))
	if err != nil {
		return nil, err
	}
	l := &Ledger{store: store, secret: secret, states: otter.Must(&otter.Options[Key, State]{
		MaximumSize: cachedSessions, ExpiryCalculator: otter.ExpiryWriting[Key, State](freshFor),
	})}
	// A mark of a room that was deleted meanwhile can never be written.
	l.unsaved = otter.Must(&otter.Options[Key, Source]{MaximumSize: cachedSessions, ExpiryCalculator: otter.ExpiryCreating[Key, Source](24 * time.Hour)})
	store.Subscribe(Topic, l.changed)
	return l, nil
}

func (l *Ledger) changed(_ context.Context, n notice.Notice) error {
	roomKey, id, _ := strings.Cut(n.ID, " ")
	if room, err := strconv.ParseInt(roomKey, 10, 64); err == nil {
		l.states.Invalidate(Key{Room: room, ID: id})
	} else {
		l.states.InvalidateAll()
	}
	return nil
}

// State returns what is known of a session. After an error, assume the worst.
func (l *Ledger) State(ctx context.Context, key Key) (State, error) {
	_, owed := l.unsaved.GetIfPresent(key)
	state, err := l.stored(ctx, key)
	state.Untrusted = state.Untrusted || owed
	return state, err
}

func (l *Ledger) stored(ctx context.Context, key Key) (State, error) {
	if state, ok := l.states.GetIfPresent(key); ok {
		return state, nil
	}
	// Other callers may share the read, so it must outlive this one.
	return timely.Get(context.WithoutCancel(ctx), storeTimeout, func(ctx context.Context) (State, error) {
		return l.states.Get(ctx, key, otter.LoaderFunc[Key, State](l.store.SessionState))
	})
}

// Carries reports whether a call's arguments repeat a run of words from a result that flagged the session.
func (l *Ledger) Carries(ctx context.Context, key Key, arguments jsontext.Value) (bool, error) {
	shingles := l.shingles(arguments)
	if len(shingles) == 0 {
		return false, nil
	}
	return timely.Get(ctx, storeTimeout, func(ctx context.Context) (bool, error) { return l.store.SessionHasShingle(ctx, key, shingles) })
}

// MarkUntrusted notes that a session has read input from outside. Repeating it writes nothing.
// After an error the mark holds on this replica, and Run tries again to write it.
func (l *Ledger) MarkUntrusted(ctx context.Context, key Key, source Source) error {
	l.Touch(key)
	state, err := l.stored(ctx, key)
	if err == nil && !state.Untrusted {
		err = l.add(ctx, key, Entry{Untrusted: source})
	}
	if err != nil {
		l.unsaved.Set(key, source)
	}
	return err
}

// Reading is a tool's result, with what its check found.
type Reading struct {
	Result     jsontext.Value
	DecisionID uuid.UUID
	Untrusted  bool
	// Flagged says that it holds an injection. Unscored says that some of it was released
	// unchecked, and Scored that a model has checked all of it.
	Flagged, Unscored, Scored bool
}

// Note enters a result in a session. A result that changes nothing is not written.
func (l *Ledger) Note(ctx context.Context, key Key, reading Reading) error {
	l.Touch(key)
	state, err := l.stored(ctx, key)
	if err != nil {
		return err
	}
	entry := Entry{DecisionID: &reading.DecisionID, Flag: reading.Flagged, Pend: reading.Unscored, Settle: reading.Scored && state.Pending > 0}
	if reading.Untrusted && !state.Untrusted {
		entry.Untrusted = ToolResult
	} else if !entry.Flag && !entry.Pend && !entry.Settle {
		return nil
	}
	entry.Digest = l.digest(reading.Result)
	if entry.Flag {
		entry.Shingles = l.shingles(reading.Result)
	}
	return l.add(ctx, key, entry)
}

func (l *Ledger) add(ctx context.Context, key Key, entry Entry) error {
	return timely.Do(ctx, storeTimeout, func(ctx context.Context) error {
		// The notice comes too late for this replica's very next call.
		defer l.states.Invalidate(key)
		return l.store.AddToSession(ctx, key, entry)
	})
}
