-- +goose Up
-- The key of the ledger's hashes. Replicas race to insert the one row.
CREATE TABLE ledger_key (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    key    bytea NOT NULL
);

CREATE TABLE sessions (
    room_key     bigint NOT NULL REFERENCES rooms (key) ON DELETE CASCADE,
    id           text COLLATE "C" NOT NULL,
    untrusted    boolean NOT NULL DEFAULT false,
    flagged      boolean NOT NULL DEFAULT false,
    pending      integer NOT NULL DEFAULT 0 CHECK (pending >= 0),
    created_at   timestamptz NOT NULL DEFAULT now(),
    last_seen_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (room_key, id)
);
CREATE INDEX ON sessions (room_key, last_seen_at, id);
CREATE INDEX ON sessions (room_key, last_seen_at, id) WHERE flagged OR pending > 0;

-- A result is known only by keyed hashes: of the whole, and of each run of words.
CREATE TABLE pending_results (
    room_key   bigint NOT NULL,
    session_id text COLLATE "C" NOT NULL,
    digest     bytea NOT NULL,
    PRIMARY KEY (room_key, session_id, digest),
    FOREIGN KEY (room_key, session_id) REFERENCES sessions ON DELETE CASCADE
);

CREATE TABLE flagged_results (
    room_key   bigint NOT NULL,
    session_id text COLLATE "C" NOT NULL,
    digest     bytea NOT NULL,
    shingles   bigint[] NOT NULL,
    PRIMARY KEY (room_key, session_id, digest),
    FOREIGN KEY (room_key, session_id) REFERENCES sessions ON DELETE CASCADE
);
-- Hashes do not compress.
ALTER TABLE flagged_results ALTER shingles SET STORAGE EXTERNAL;

CREATE TABLE session_events (
    room_key    bigint NOT NULL,
    session_id  text COLLATE "C" NOT NULL,
    seq         bigint GENERATED ALWAYS AS IDENTITY,
    change      text NOT NULL,
    at          timestamptz NOT NULL DEFAULT now(),
    source      text NOT NULL,
    decision_id uuid,
    author      text NOT NULL,
    reason      text NOT NULL,
    PRIMARY KEY (room_key, session_id, seq),
    FOREIGN KEY (room_key, session_id) REFERENCES sessions ON DELETE CASCADE
);

-- +goose Down
DROP TABLE session_events, flagged_results, pending_results, sessions, ledger_key;
