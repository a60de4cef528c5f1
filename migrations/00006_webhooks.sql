-- +goose Up
CREATE TABLE webhooks (
    name     text COLLATE "C" PRIMARY KEY,
    settings json NOT NULL,
    -- The address and the signing secret, encrypted under a key that is kept outside the database.
    sealed   bytea NOT NULL
);

CREATE TABLE webhook_deliveries (
    id           uuid PRIMARY KEY,
    connection   text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    room_id      text COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    type         text NOT NULL,
    status       text NOT NULL DEFAULT 'pending',
    message      json CHECK ((message IS NOT NULL) = (status = 'pending')),
    job_id       bigint NOT NULL,
    attempts     integer NOT NULL DEFAULT 0,
    failure      text NOT NULL DEFAULT '',
    attempted_at timestamptz,
    created_at   timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON webhook_deliveries (connection, id);
CREATE INDEX ON webhook_deliveries (room_id, id);
CREATE INDEX ON webhook_deliveries (id) WHERE status = 'pending';

-- +goose Down
DROP TABLE webhook_deliveries, webhooks;
