-- A club: its name, and where its feed stands.
CREATE TABLE clubs (
    id            BLOB NOT NULL PRIMARY KEY,
    name          TEXT,
    created_at    INTEGER NOT NULL, -- Unix milliseconds, as all times here
    deleted_at    INTEGER, -- it is kept until its games are gone
    last_event    INTEGER NOT NULL, -- whoever writes for the club locks this row, so events commit in their order
    dropped_event INTEGER NOT NULL -- the newest that is no longer kept
) WITHOUT ROWID;

CREATE INDEX clubs_deleted ON clubs (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE players (
    club       BLOB NOT NULL,
    id         TEXT NOT NULL,
    name       TEXT,
    bot        TEXT,
    think_ms   INTEGER,
    deleted_at INTEGER, -- the row stays, so that its id is not given out again
    is_leaving BOOLEAN NOT NULL, -- it is deleted, and may have games yet to resign from
    PRIMARY KEY (club, id)
) WITHOUT ROWID;

CREATE INDEX players_present ON players (club, id) WHERE deleted_at IS NULL;
CREATE INDEX players_leaving ON players (deleted_at) WHERE is_leaving;

CREATE TABLE club_tokens (
    club   BLOB NOT NULL,
    player TEXT NOT NULL, -- empty for the club's own
    role   TEXT NOT NULL, -- owner, spectator, player or reservation
    hash   BLOB NOT NULL,
    PRIMARY KEY (club, player, role)
) WITHOUT ROWID;

CREATE UNIQUE INDEX club_tokens_by_hash ON club_tokens (club, hash);

-- Each game of a club has a row for each of its players, one without a player, and one for its tournament, if any.
CREATE TABLE club_games (
    club    BLOB NOT NULL,
    player  TEXT NOT NULL,
    game_id BLOB NOT NULL,
    kind    TEXT NOT NULL,
    status  TEXT NOT NULL,
    awaited BOOLEAN NOT NULL, -- play waits for this player, or for any
    PRIMARY KEY (club, player, game_id)
) WITHOUT ROWID;

CREATE INDEX club_games_by_kind ON club_games (club, player, kind, game_id);
CREATE INDEX club_games_by_status ON club_games (club, player, status, game_id);
CREATE INDEX club_games_awaited ON club_games (club, player, game_id) WHERE awaited;

-- Each event has a row for each player who may read it, and one without a player.
CREATE TABLE events (
    club   BLOB NOT NULL,
    player TEXT NOT NULL,
    id     INTEGER NOT NULL, -- Unix microseconds, and above the last, so that a restore repeats none
    type   TEXT NOT NULL,
    body   TEXT NOT NULL, -- JSON, without the id
    PRIMARY KEY (club, player, id)
) WITHOUT ROWID;

CREATE INDEX events_by_age ON events (id);

CREATE TABLE standings (
    club      BLOB NOT NULL,
    player    TEXT NOT NULL,
    kind      TEXT NOT NULL,
    games     INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    ties      INTEGER NOT NULL,
    rating    REAL NOT NULL,
    deviation REAL NOT NULL,
    PRIMARY KEY (club, player, kind)
) WITHOUT ROWID;

CREATE TABLE webhooks (
    club          BLOB NOT NULL,
    id            BLOB NOT NULL,
    url           TEXT NOT NULL,
    secret        BLOB NOT NULL,
    types         TEXT NOT NULL, -- with a space before and after each; empty for all
    delivered     INTEGER NOT NULL, -- the last event that it is done with
    active        BOOLEAN NOT NULL,
    due_at        INTEGER, -- null if nothing waits. An instance that delivers sets it to the end of its lease
    failures      INTEGER NOT NULL, -- in a row
    failing_since INTEGER,
    last_error    TEXT,
    PRIMARY KEY (club, id)
) WITHOUT ROWID;

CREATE INDEX webhooks_due ON webhooks ((failures > 0), due_at) WHERE due_at IS NOT NULL;

-- When a game was created or last changed. It is brought up to date once a day.
ALTER TABLE games ADD COLUMN active_at INTEGER NOT NULL DEFAULT 0;
UPDATE games SET active_at = coalesce((
    SELECT at FROM history WHERE game_id = games.id ORDER BY history.version DESC LIMIT 1
), 0);

-- For the admin's lists.
CREATE INDEX games_unlisted ON games (id) WHERE NOT listed;
CREATE INDEX games_unlisted_by_kind ON games (kind, id) WHERE NOT listed;
CREATE INDEX games_unlisted_by_status ON games (status, id) WHERE NOT listed;
CREATE INDEX games_unlisted_by_name ON games (name, id) WHERE NOT listed AND name IS NOT NULL;
