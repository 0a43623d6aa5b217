-- In place of `snapshot` at an undo that was imported: that text, deflated with the last periodic snapshot as dictionary.
ALTER TABLE history ADD COLUMN delta BLOB;

-- A long history is written before its game and removed after it, in pieces. Meanwhile it is listed here.
CREATE TABLE loose_histories (
    game_id BLOB NOT NULL PRIMARY KEY,
    since   INTEGER NOT NULL -- Unix milliseconds
) WITHOUT ROWID;

-- What a request with an Idempotency-Key has created or joined, for a day. It holds no usable token.
CREATE TABLE receipts (
    request BLOB NOT NULL PRIMARY KEY, -- a hash of the key, the credential, the path and the body
    salt    BLOB NOT NULL, -- with the key and the credential, it gives the tokens
    game_id BLOB NOT NULL,
    version INTEGER NOT NULL,
    at      INTEGER NOT NULL -- Unix milliseconds
) WITHOUT ROWID;

CREATE INDEX receipts_by_age ON receipts (at);

-- With the id, a sweep can go on where the last one stopped.
DROP INDEX games_due;
CREATE INDEX games_due ON games (due_at, id) WHERE due_at IS NOT NULL;

-- A game with turns ends when its history is full.
UPDATE games SET status = 'finished', in_lobby = FALSE WHERE version >= 20000 AND kind <> 'catan-island';

-- Format 1 has only the history to say who has resigned from Catan, and whose moves the clock has made.
UPDATE games SET state = '{"absences":[' || absences.list || '],' || substr(state, 2)
FROM (
    SELECT game_id, group_concat('["' || event || '","' || seat || '",' || times || ']') AS list
    FROM (
        SELECT game_id, event, substr(rest, 1, instr(rest, '"') - 1) AS seat, count(*) AS times
        FROM (
            SELECT game_id, iif(entry LIKE '{"event":"resign"%', 'resign', 'timeout') AS event,
                   substr(entry, instr(entry, '"seat":"') + 8) AS rest
            FROM history WHERE entry LIKE '{"event":"resign"%' OR entry LIKE '{"event":"timeout"%'
        ) GROUP BY 1, 2, 3
    ) GROUP BY 1
) AS absences
WHERE games.id = absences.game_id AND kind = 'catan';
