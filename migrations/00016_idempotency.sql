-- +goose Up
CREATE TABLE idempotency_keys (
    -- A keyed hash of the room, the requester and their key.
    id           bytea PRIMARY KEY,
    fingerprint  bytea NOT NULL,
    room_key     bigint NOT NULL,
    decision_id  uuid,
    -- Sealed under a key that only the same request can produce.
    reply        bytea,
    leased_until timestamptz NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON idempotency_keys (created_at);

-- +goose Down
DROP TABLE idempotency_keys;
