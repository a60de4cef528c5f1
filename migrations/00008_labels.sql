-- +goose Up
-- A label has its own copy of the decision, so it outlives the log's retention.
CREATE TABLE labels (
    decision_id uuid PRIMARY KEY,
    room_key    bigint NOT NULL REFERENCES rooms (key) ON DELETE CASCADE,
    kind        text NOT NULL,
    source      text NOT NULL,
    -- The right verdict, or empty where the person's outcome does not settle it.
    verdict     text NOT NULL,
    record      json NOT NULL,
    -- The shadow score, where it came after the record.
    late_score  json
);
CREATE INDEX ON labels (room_key, kind, decision_id);

-- Every word on a decision. The last is the one that stands in labels.
CREATE TABLE label_history (
    decision_id uuid NOT NULL REFERENCES labels ON DELETE CASCADE,
    seq         bigint GENERATED ALWAYS AS IDENTITY,
    label       json NOT NULL,
    PRIMARY KEY (decision_id, seq)
);

-- Masked, and only for rooms that have opted in.
CREATE TABLE kept_inputs (
    room_key    bigint NOT NULL REFERENCES rooms (key) ON DELETE CASCADE,
    decision_id uuid NOT NULL,
    request     json NOT NULL,
    PRIMARY KEY (room_key, decision_id)
);

-- +goose Down
DROP TABLE kept_inputs, label_history, labels;
