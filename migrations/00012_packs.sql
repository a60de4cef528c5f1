-- +goose Up
-- A deleted pack keeps its rows, because decisions name them, and so its numbers are never reused.
CREATE TABLE pack_versions (
    name       text COLLATE "C" NOT NULL,
    version    integer NOT NULL,
    kind       text NOT NULL,
    source     text NOT NULL,
    author     text NOT NULL,
    created_at timestamptz NOT NULL,
    deleted    boolean NOT NULL DEFAULT false,
    PRIMARY KEY (name, version)
);

-- +goose Down
DROP TABLE pack_versions;
