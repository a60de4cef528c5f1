-- +goose Up
-- Earlier readings had the risk the wrong way round where a pack's rule looks for a no.
UPDATE labels SET unread = true WHERE NOT unread;

-- +goose Down
