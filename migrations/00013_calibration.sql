-- +goose Up
ALTER TABLE labels
    -- The challenger's score, if one was asked.
    ADD COLUMN challenge json,
    -- Set until the label's readings have been worked out, and again whenever it changes.
    ADD COLUMN unread boolean NOT NULL DEFAULT true;
CREATE INDEX ON labels (room_key) WHERE unread;
CREATE INDEX ON labels (room_key, kind, source, verdict);

-- What each model predicted of a labelled decision: narrow rows, so that figures need parse no record.
CREATE TABLE label_readings (
    decision_id uuid NOT NULL REFERENCES labels ON DELETE CASCADE,
    room_key    bigint NOT NULL,
    probability double precision NOT NULL,
    random      boolean NOT NULL,
    kind        text COLLATE "C" NOT NULL,
    model       text COLLATE "C" NOT NULL,
    pack        text COLLATE "C" NOT NULL,
    class       text COLLATE "C" NOT NULL,
    label       text COLLATE "C" NOT NULL,
    prediction  text COLLATE "C" NOT NULL,
    -- The other models that answered, and whether each was right. It spares a comparison a join.
    rivals      text COLLATE "C" NOT NULL,
    PRIMARY KEY (decision_id, model)
);
CREATE INDEX ON label_readings (room_key, kind, model, pack, decision_id);

CREATE TABLE promotions (
    id          uuid PRIMARY KEY,
    room_key    bigint NOT NULL REFERENCES rooms (key) ON DELETE CASCADE,
    kind        text NOT NULL,
    rolled_back boolean NOT NULL,
    lapse       text NOT NULL DEFAULT '',
    body        json NOT NULL,
    answers     double precision[]
);
CREATE INDEX ON promotions (room_key, kind, id);

-- +goose Down
DROP TABLE promotions, label_readings;
DROP INDEX labels_room_key_kind_source_verdict_idx;
ALTER TABLE labels DROP COLUMN challenge, DROP COLUMN unread;
