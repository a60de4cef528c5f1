-- +goose Up
CREATE TABLE feed (
    room_key    bigint NOT NULL REFERENCES rooms (key) ON DELETE CASCADE,
    id          uuid NOT NULL,
    type        text NOT NULL,
    text        text NOT NULL,
    bot         text NOT NULL,
    decision_id uuid,
    PRIMARY KEY (room_key, id)
);

-- What a conversation remembers for a while: a keyword's cooldown, a chain of bots, an agent's open question.
-- A row that has run out is reused, so a room has no more rows than names.
CREATE TABLE chat_marks (
    room_key bigint NOT NULL REFERENCES rooms (key) ON DELETE CASCADE,
    name     text COLLATE "C" NOT NULL,
    claims   integer NOT NULL,
    until    timestamptz NOT NULL,
    PRIMARY KEY (room_key, name)
);

-- +goose Down
DROP TABLE chat_marks, feed;
