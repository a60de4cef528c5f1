-- +goose Up
CREATE TABLE profiles (
    name       text COLLATE "C" PRIMARY KEY,
    -- Never a key: typed keys live in memory only.
    settings   json NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE rooms (
    id         text COLLATE "C" PRIMARY KEY,
    -- The log names a room by its key, so a new room that reuses an ID inherits no history.
    key        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    version    bigint NOT NULL,
    settings   json NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE members (
    room_id  text COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    username text COLLATE "C" NOT NULL,
    role     text NOT NULL CHECK (role IN ('member', 'agent', 'mod', 'admin')),
    PRIMARY KEY (room_id, username)
);

CREATE TABLE room_revisions (
    room_id    text COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    version    bigint NOT NULL,
    author     text NOT NULL,
    changes    json NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (room_id, version)
);

-- A token is valid only while its row exists. The token itself is never stored.
CREATE TABLE agent_tokens (
    id         uuid PRIMARY KEY,
    room_id    text COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    agent      text NOT NULL,
    created_by text NOT NULL,
    created_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON agent_tokens (room_id);

-- +goose Down
DROP TABLE agent_tokens, room_revisions, members, rooms, profiles;
