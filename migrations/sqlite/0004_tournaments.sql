-- A round robin in a club.
CREATE TABLE tournaments (
    club        BLOB NOT NULL,
    id          BLOB NOT NULL,
    plan        TEXT NOT NULL, -- JSON
    encounters  TEXT NOT NULL, -- JSON: each one's players, as their places in the plan
    total       INTEGER NOT NULL,
    played      INTEGER NOT NULL,
    changes     INTEGER NOT NULL, -- how often one of its games has ended or gone
    due_at      INTEGER, -- null if no game can start. An instance that starts games sets it to the end of its lease
    created_at  INTEGER NOT NULL,
    finished_at INTEGER,
    deleted_at  INTEGER, -- it is kept until its unfinished games are gone
    PRIMARY KEY (club, id)
);

CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL AND deleted_at IS NULL;
CREATE INDEX tournaments_running ON tournaments (club) WHERE finished_at IS NULL AND deleted_at IS NULL;
CREATE INDEX tournaments_deleted ON tournaments (deleted_at) WHERE deleted_at IS NOT NULL;

-- A row is stored with its game, so the key keeps any game from being played twice.
CREATE TABLE tournament_games (
    club       BLOB NOT NULL,
    tournament BLOB NOT NULL,
    number     INTEGER NOT NULL,
    game       BLOB NOT NULL,
    outcome    TEXT, -- JSON, by seat; null until the game has ended
    PRIMARY KEY (club, tournament, number)
) WITHOUT ROWID;
