-- +goose Up
-- Model calls by the hour. Latencies are counted in buckets, so that replicas' counts add up to percentiles.
CREATE TABLE profile_calls (
    profile       text COLLATE "C" NOT NULL REFERENCES profiles ON DELETE CASCADE,
    hour          timestamptz NOT NULL,
    -- 'answered', 'cached', or the code of a failure.
    outcome       text COLLATE "C" NOT NULL,
    model_version text COLLATE "C" NOT NULL,
    bucket        smallint NOT NULL,
    calls         bigint NOT NULL,
    input_tokens  bigint NOT NULL,
    output_tokens bigint NOT NULL,
    PRIMARY KEY (profile, hour, outcome, model_version, bucket)
);

-- +goose Down
DROP TABLE profile_calls;
