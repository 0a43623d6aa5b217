-- The analysis of a finished game, once somebody has asked for it. It can be worked out again from the history.
CREATE TABLE analyses (
    game_id BLOB NOT NULL PRIMARY KEY,
    body    TEXT NOT NULL -- JSON, as it is served
);
