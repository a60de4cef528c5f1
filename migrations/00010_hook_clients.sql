-- +goose Up
CREATE TABLE hook_clients (
    room_id      text COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    client       text NOT NULL,
    agent        text NOT NULL,
    last_seen_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (room_id, client, agent)
);

-- +goose Down
DROP TABLE hook_clients;
