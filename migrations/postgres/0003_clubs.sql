-- A club: its name, and where its feed stands.
CREATE TABLE clubs (
    id            UUID NOT NULL PRIMARY KEY,
    name          TEXT,
    created_at    BIGINT NOT NULL, -- Unix milliseconds, as all times here
    deleted_at    BIGINT, -- it is kept until its games are gone
    last_event    BIGINT NOT NULL, -- whoever writes for the club locks this row, so events commit in their order
    dropped_event BIGINT NOT NULL -- the newest that is no longer kept
);

CREATE INDEX clubs_deleted ON clubs (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE players (
    club       UUID NOT NULL,
    id         TEXT COLLATE "C" NOT NULL,
    name       TEXT,
    bot        TEXT,
    think_ms   BIGINT,
    deleted_at BIGINT, -- the row stays, so that its id is not given out again
    is_leaving BOOLEAN NOT NULL, -- it is deleted, and may have games yet to resign from
    PRIMARY KEY (club, id)
);

CREATE INDEX players_present ON players (club, id) WHERE deleted_at IS NULL;
CREATE INDEX players_leaving ON players (deleted_at) WHERE is_leaving;

CREATE TABLE club_tokens (
    club   UUID NOT NULL,
    player TEXT COLLATE "C" NOT NULL, -- empty for the club's own
    role   TEXT NOT NULL, -- owner, spectator, player or reservation
    hash   BYTEA NOT NULL,
    PRIMARY KEY (club, player, role)
);

CREATE UNIQUE INDEX club_tokens_by_hash ON club_tokens (club, hash);

-- Each game of a club has a row for each of its players, one without a player, and one for its tournament, if any.
CREATE TABLE club_games (
    club    UUID NOT NULL,
    player  TEXT COLLATE "C" NOT NULL,
    game_id UUID NOT NULL,
    kind    TEXT NOT NULL,
    status  TEXT NOT NULL,
    awaited BOOLEAN NOT NULL, -- play waits for this player, or for any
    PRIMARY KEY (club, player, game_id)
);

CREATE INDEX club_games_by_kind ON club_games (club, player, kind, game_id);
CREATE INDEX club_games_by_status ON club_games (club, player, status, game_id);
CREATE INDEX club_games_awaited ON club_games (club, player, game_id) WHERE awaited;

-- Each event has a row for each player who may read it, and one without a player.
CREATE TABLE events (
    club   UUID NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    id     BIGINT NOT NULL, -- Unix microseconds, and above the last, so that a restore repeats none
    type   TEXT NOT NULL,
    body   TEXT NOT NULL, -- JSON, without the id
    PRIMARY KEY (club, player, id)
);

CREATE INDEX events_by_age ON events (id);

CREATE TABLE standings (
    club      UUID NOT NULL,
    player    TEXT COLLATE "C" NOT NULL,
    kind      TEXT NOT NULL,
    games     BIGINT NOT NULL,
    wins      BIGINT NOT NULL,
    ties      BIGINT NOT NULL,
    rating    DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (club, player, kind)
);

CREATE TABLE webhooks (
    club          UUID NOT NULL,
    id            UUID NOT NULL,
    url           TEXT NOT NULL,
    secret        BYTEA NOT NULL,
    types         TEXT NOT NULL, -- with a space before and after each; empty for all
    delivered     BIGINT NOT NULL, -- the last event that it is done with
    active        BOOLEAN NOT NULL,
    due_at        BIGINT, -- null if nothing waits. An instance that delivers sets it to the end of its lease
    failures      BIGINT NOT NULL, -- in a row
    failing_since BIGINT,
    last_error    TEXT,
    PRIMARY KEY (club, id)
);

CREATE INDEX webhooks_due ON webhooks ((failures > 0), due_at) WHERE due_at IS NOT NULL;

-- When a game was created or last changed. It is brought up to date once a day.
ALTER TABLE games ADD COLUMN active_at BIGINT NOT NULL DEFAULT 0;
UPDATE games SET active_at = coalesce((
    SELECT at FROM history WHERE game_id = games.id ORDER BY history.version DESC LIMIT 1
), 0);

-- For the admin's lists.
CREATE INDEX games_unlisted ON games (id) WHERE NOT listed;
CREATE INDEX games_unlisted_by_kind ON games (kind, id) WHERE NOT listed;
CREATE INDEX games_unlisted_by_status ON games (status, id) WHERE NOT listed;
CREATE INDEX games_unlisted_by_name ON games (name, id) WHERE NOT listed AND name IS NOT NULL;
