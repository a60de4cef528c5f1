-- +goose Up
CREATE TABLE approvals (
    id         uuid PRIMARY KEY,
    room_id    text COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    status     text NOT NULL,
    open       boolean NOT NULL GENERATED ALWAYS AS (status IN ('pending', 'escalated')) STORED,
    spent      boolean NOT NULL DEFAULT false,
    binding    bytea NOT NULL,
    expires_at timestamptz NOT NULL,
    body       json NOT NULL,
    -- Masked, and held only until the approval is resolved.
    call       json CHECK ((call IS NOT NULL) = open)
);
CREATE INDEX ON approvals (room_id, id);
CREATE INDEX ON approvals (room_id, binding) WHERE open;
CREATE INDEX ON approvals (expires_at) WHERE open OR status = 'approved' AND NOT spent;

-- The decisions that wait on an open approval: the one that opened it, and each that joined.
CREATE TABLE approval_askers (
    approval_id uuid NOT NULL REFERENCES approvals ON DELETE CASCADE,
    decision_id uuid NOT NULL,
    PRIMARY KEY (approval_id, decision_id)
);

-- +goose Down
DROP TABLE approval_askers, approvals;
