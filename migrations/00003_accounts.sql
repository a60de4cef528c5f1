-- +goose Up
CREATE TABLE accounts (
    username      text COLLATE "C" PRIMARY KEY,
    role          text NOT NULL CHECK (role IN ('owner', 'admin', 'user')),
    -- Empty until the person has followed their link and chosen a password.
    password_hash text NOT NULL,
    signed_in_at  timestamptz,
    created_at    timestamptz NOT NULL DEFAULT now()
);

-- Sessions and links are kept as hashes, so a copy of the database signs nobody in.
CREATE TABLE account_sessions (
    hash       bytea PRIMARY KEY,
    username   text COLLATE "C" NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON account_sessions (username);

CREATE TABLE account_links (
    hash       bytea PRIMARY KEY,
    purpose    text NOT NULL CHECK (purpose IN ('setup', 'password', 'sign-in')),
    -- Null in a set-up link, which comes before any account.
    username   text COLLATE "C" REFERENCES accounts ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);

-- Counted here so that neither a restart nor another replica offers fresh guesses.
CREATE TABLE password_attempts (
    key        bytea PRIMARY KEY,
    attempts   integer NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON password_attempts (expires_at);

-- +goose Down
DROP TABLE password_attempts, account_links, account_sessions, accounts;
