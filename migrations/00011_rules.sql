-- +goose Up
CREATE TABLE rules (
    room_key    bigint NOT NULL REFERENCES rooms (key) ON DELETE CASCADE,
    name        text COLLATE "C" NOT NULL,
    -- json, not jsonb: the order of questions and options affects a model's answers.
    rule        json NOT NULL,
    rests_until timestamptz NOT NULL DEFAULT '-infinity',
    PRIMARY KEY (room_key, name)
);

-- What each rule made of each event. It holds an event's names, never its data.
CREATE TABLE rule_activity (
    room_key bigint NOT NULL REFERENCES rooms (key) ON DELETE CASCADE,
    id       uuid NOT NULL,
    rule     text COLLATE "C" NOT NULL,
    outcome  text NOT NULL,
    troubled boolean NOT NULL,
    body     json NOT NULL,
    at       timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (room_key, id)
);

-- The model calls that a room's rules have made in the minute that ends at until.
CREATE TABLE event_calls (
    room_key bigint PRIMARY KEY REFERENCES rooms (key) ON DELETE CASCADE,
    calls    integer NOT NULL,
    until    timestamptz NOT NULL
);

-- +goose Down
DROP TABLE event_calls, rule_activity, rules;
