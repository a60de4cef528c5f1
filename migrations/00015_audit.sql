-- +goose Up
-- Each row is one key, encrypted under every signing secret that is in use.
CREATE TABLE root_keys (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    wrapped bytea[] NOT NULL
);

-- A seal lists the log's rows with IDs from since up to until, and chains to the seal before it.
CREATE TABLE audit_seals (
    number    bigint PRIMARY KEY,
    since     timestamptz NOT NULL,
    until     timestamptz NOT NULL,
    kept_from timestamptz NOT NULL,
    entries   bytea NOT NULL,
    previous  bytea NOT NULL,
    mac       bytea NOT NULL
);
-- Digests do not compress.
ALTER TABLE audit_seals ALTER entries SET STORAGE EXTERNAL;

-- With no row or no days, the log is kept for ever.
CREATE TABLE retention (
    single     boolean PRIMARY KEY DEFAULT true CHECK (single),
    days       integer,
    changed_by text NOT NULL,
    changed_at timestamptz NOT NULL
);

-- +goose Down
DROP TABLE retention, audit_seals, root_keys;
