-- +goose Up
-- Rows never change. An ID is a UUIDv7, so a range of IDs is a range of time.
CREATE TABLE decisions (
    id         uuid NOT NULL,
    room_key   bigint NOT NULL,
    facet      bigint NOT NULL,
    -- 0 is the decision as it was answered; 1 is its shadow score, appended later.
    seq        smallint NOT NULL,
    session_id text COLLATE "C",
    body       json NOT NULL,
    PRIMARY KEY (room_key, id, seq)
) PARTITION BY RANGE (id);
CREATE INDEX decisions_by_facet ON decisions (facet, id);
CREATE INDEX decisions_by_session ON decisions (room_key, session_id, id) WHERE session_id IS NOT NULL;

-- A facet is one combination of the values that the log is filtered and counted by.
-- A room has few, so one index on the log serves every filter.
CREATE TABLE decision_facets (
    facet         bigint PRIMARY KEY,
    room_key      bigint NOT NULL,
    seq           smallint NOT NULL,
    kind          text NOT NULL,
    mode          text NOT NULL,
    verdict       text NOT NULL,
    -- What enforce would have answered, where that is known and differs.
    would         text NOT NULL,
    model         text NOT NULL,
    model_version text NOT NULL
);
CREATE INDEX ON decision_facets (room_key);

CREATE TABLE decision_counts (
    facet bigint NOT NULL,
    hour  timestamptz NOT NULL,
    count bigint NOT NULL,
    PRIMARY KEY (facet, hour)
) WITH (fillfactor = 70);
CREATE INDEX ON decision_counts (hour);

-- What a person made of a decision. It has no foreign key, so it outlives a dropped partition.
CREATE TABLE decision_outcomes (
    decision_id uuid PRIMARY KEY,
    room_key    bigint NOT NULL,
    outcome     text NOT NULL,
    decided_by  text NOT NULL,
    decided_at  timestamptz NOT NULL
);
CREATE INDEX ON decision_outcomes (room_key, outcome, decision_id);

-- +goose StatementBegin
-- Creating a table and then attaching it, unlike PARTITION OF, does not wait for readers of the log.
CREATE FUNCTION ensure_decision_partition(name text, low uuid, high uuid) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('ensure_decision_partition'));
    IF NOT EXISTS (SELECT FROM pg_class WHERE relname = name AND relnamespace = current_schema()::regnamespace) THEN
        EXECUTE format('CREATE TABLE %I (LIKE decisions)', name);
        EXECUTE format('ALTER TABLE decisions ATTACH PARTITION %I FOR VALUES FROM (%L) TO (%L)', name, low, high);
    END IF;
END $$;
-- +goose StatementEnd

-- +goose Down
DROP FUNCTION ensure_decision_partition;
DROP TABLE decision_outcomes, decision_counts, decision_facets, decisions;
