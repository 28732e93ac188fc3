-- Format 1 kept no tag for a player who had left, so such matches are searched to forget one. This
-- comes first, because it reads every document, and holds up no other server meanwhile.
INSERT INTO tags (tag, match)
SELECT DISTINCT '["vacated"]'::bytea, match FROM documents
WHERE position('"act":{"kind":"left"'::bytea IN body) > 0;

CREATE TABLE users (id text COLLATE "C" PRIMARY KEY, version integer NOT NULL, body bytea NOT NULL);
CREATE TABLE user_keys (key text COLLATE "C" PRIMARY KEY, owner text COLLATE "C" NOT NULL);
CREATE INDEX user_keys_by_owner ON user_keys (owner);

CREATE TABLE feeds (
    reader text COLLATE "C" NOT NULL,
    match bigint NOT NULL,
    change bigint NOT NULL,  -- that of the match, when it last concerned this reader
    PRIMARY KEY (match, reader)
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX feeds_by_reader ON feeds (reader, change, match);

CREATE TABLE messages (
    match bigint NOT NULL,
    number integer NOT NULL,
    author text COLLATE "C",
    request text COLLATE "C",
    body bytea,  -- NULL once its author is forgotten
    PRIMARY KEY (match, number)
);
CREATE INDEX messages_by_author ON messages (author) WHERE author IS NOT NULL;
CREATE UNIQUE INDEX messages_by_request ON messages (match, request) WHERE request IS NOT NULL;

CREATE TABLE outbox (
    id text COLLATE "C" PRIMARY KEY,
    queue text COLLATE "C" NOT NULL,
    match_id text COLLATE "C" NOT NULL,
    due_at bigint NOT NULL,
    body bytea NOT NULL,
    failures integer NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
CREATE INDEX outbox_by_time ON outbox (queue, due_at);

-- Each user's latest standing on each board, and then every one that they have had.
CREATE TABLE standings (
    board text COLLATE "C" NOT NULL,
    user_key text COLLATE "C" NOT NULL,
    games integer NOT NULL,
    score double precision NOT NULL,
    match_id text COLLATE "C" NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (user_key, board)
);
CREATE INDEX leaders ON standings (board, score, user_key);
CREATE TABLE past_standings (LIKE standings, PRIMARY KEY (user_key, board, games));
CREATE INDEX standings_by_match ON past_standings (match_id);

-- Times in these two are on players' clocks, so an outage makes nobody absent.
CREATE TABLE replicas (id text COLLATE "C" PRIMARY KEY, alive_until bigint NOT NULL);
CREATE TABLE sightings (
    match_id text COLLATE "C" NOT NULL,
    seat text COLLATE "C" NOT NULL,
    replica text COLLATE "C" NOT NULL,
    until bigint,  -- NULL while the player is there
    PRIMARY KEY (match_id, seat, replica)
);
CREATE INDEX sightings_by_end ON sightings (until, replica);


-- What a write holds beyond the type `write`, which running servers know and so must not change.
CREATE TYPE addition AS (
    place integer,  -- that of its write, or of the write whose sequel it is
    id text,
    readers text[],
    needed_keys text[],
    rewritten_numbers integer[],
    rewritten bytea[],
    postings outbox[]
);

-- Whoever also locks a match locks its keys first.
CREATE FUNCTION hold_keys(keys text[]) RETURNS boolean LANGUAGE sql
RETURN keys <@ ARRAY(SELECT key FROM user_keys WHERE key = ANY (keys) FOR KEY SHARE);

CREATE FUNCTION append(writes write[], sequels write[], additions addition[], stand_in bigint)
RETURNS boolean[] LANGUAGE plpgsql AS $$
DECLARE
    a addition;
    w write;
    results boolean[];
    written bigint;
BEGIN
    FOREACH a IN ARRAY additions LOOP
        IF cardinality(a.needed_keys) > 0 AND NOT hold_keys(a.needed_keys) THEN
            -- No log ends before this, so the write conflicts.
            w := writes[a.place];
            w.first := -1;
            writes[a.place] := w;
        END IF;
    END LOOP;
    results := append(writes, sequels, stand_in);
    FOREACH a IN ARRAY additions LOOP
        CONTINUE WHEN NOT results[a.place];
        SELECT number INTO written FROM matches WHERE id = a.id;
        INSERT INTO feeds SELECT DISTINCT unnest(a.readers), written, this_change()
        ON CONFLICT (match, reader) DO UPDATE SET change = excluded.change;
        INSERT INTO outbox SELECT * FROM unnest(a.postings);
        IF cardinality(a.rewritten) > 0 THEN
            UPDATE documents SET body = new.body
            FROM unnest(a.rewritten_numbers, a.rewritten) AS new (number, body)
            WHERE match = written AND revision = new.number;
        END IF;
    END LOOP;
    RETURN results;
END $$;

-- A trigger, so that it also follows a deletion by a server of an earlier release.
CREATE FUNCTION after_erase() RETURNS trigger LANGUAGE plpgsql SET search_path = turnhall AS $$
BEGIN
    DELETE FROM messages WHERE match = NEW.number;
    UPDATE feeds SET change = NEW.change WHERE match = NEW.number;
    RETURN NULL;
END $$;


CREATE FUNCTION save_user(user_id text, next_version integer, document bytea, keys text[])
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF next_version = 1 THEN
        INSERT INTO users VALUES (user_id, 1, document);
    ELSIF document IS NULL THEN
        DELETE FROM users WHERE id = user_id AND version = next_version - 1;
    ELSE
        UPDATE users SET version = next_version, body = document
        WHERE id = user_id AND version = next_version - 1;
    END IF;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    DELETE FROM user_keys WHERE owner = user_id AND key <> ALL (keys);
    INSERT INTO user_keys
    SELECT unnest(keys), user_id EXCEPT SELECT key, owner FROM user_keys WHERE owner = user_id;
    RETURN true;
EXCEPTION WHEN unique_violation THEN
    RETURN false;
END $$;

-- Gives no row on a conflict, and a row of nulls if the chat is full.
CREATE FUNCTION add_message(
    match_id text, document bytea, writer text, request_key text, needed_keys text[], last integer
) RETURNS TABLE (place integer, stored bytea) LANGUAGE plpgsql AS $$
DECLARE
    chat bigint;
BEGIN
    IF NOT hold_keys(needed_keys) THEN
        RETURN;
    END IF;
    -- The lock makes numbers rise in the order of their commits.
    SELECT number INTO chat FROM matches WHERE id = match_id AND summary IS NOT NULL
    FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    SELECT number, body INTO place, stored FROM messages
    WHERE match = chat AND request = request_key;
    IF NOT FOUND THEN
        INSERT INTO messages
        SELECT chat, next, writer, request_key, document
        FROM (SELECT coalesce(max(number), 0) + 1 FROM messages WHERE match = chat) AS said (next)
        WHERE next <= last
        RETURNING number, body INTO place, stored;
    END IF;
    RETURN NEXT;
END $$;

CREATE FUNCTION count_results(posting_ids text[], new standings[]) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    s standings;
    removed integer;
BEGIN
    -- One batch at a time, since two could lock the same users in different orders.
    PERFORM pg_advisory_xact_lock('standings'::regclass::oid::bigint);
    DELETE FROM outbox WHERE id = ANY (posting_ids);
    GET DIAGNOSTICS removed = ROW_COUNT;
    IF removed < cardinality(posting_ids) THEN
        RAISE unique_violation;
    END IF;
    FOREACH s IN ARRAY new LOOP
        CONTINUE WHEN NOT hold_keys(ARRAY[s.user_key]);
        INSERT INTO past_standings SELECT s.*;
        INSERT INTO standings SELECT s.*
        ON CONFLICT (user_key, board) DO UPDATE
        SET games = s.games, score = s.score, match_id = s.match_id, body = s.body;
    END LOOP;
    RETURN true;
EXCEPTION WHEN unique_violation THEN
    RETURN false;
END $$;

-- `known` is false if the others had given this replica up, and `lost` true if it gives one up.
CREATE FUNCTION report(
    sender text, now bigint, match_ids text[], seats text[], untils bigint[],
    OUT known boolean, OUT lost boolean
) LANGUAGE plpgsql AS $$
BEGIN
    UPDATE replicas SET alive_until = now + 5000 WHERE id = sender;
    known := FOUND;
    IF NOT known THEN
        INSERT INTO replicas VALUES (sender, now + 5000);
    END IF;
    INSERT INTO sightings SELECT unnest(match_ids), unnest(seats), sender, unnest(untils)
    ON CONFLICT (match_id, seat, replica) DO UPDATE SET until = excluded.until;

    WITH silent AS (
        DELETE FROM replicas
        WHERE id IN (SELECT id FROM replicas WHERE alive_until < now FOR UPDATE SKIP LOCKED)
        RETURNING id, alive_until
    ), gone AS (
        UPDATE sightings SET until = alive_until FROM silent
        WHERE until IS NULL AND replica = silent.id
    )
    SELECT EXISTS (SELECT FROM silent) INTO lost;
    DELETE FROM sightings WHERE (match_id, seat, replica) IN (
        SELECT match_id, seat, replica FROM sightings WHERE until < now - 60000
        FOR UPDATE SKIP LOCKED
    );
END $$;


-- `mend_after_move` sets every match's place in the feed to 0 as it gives the store a new id.
CREATE FUNCTION after_move() RETURNS trigger LANGUAGE plpgsql SET search_path = turnhall AS $$
BEGIN
    IF feed_is_ahead() THEN
        UPDATE feeds SET change = 0;
    END IF;
    RETURN NULL;
END $$;

-- These lock their tables, in the order in which a write does, so they come last.
CREATE TRIGGER after_erase AFTER UPDATE OF summary ON matches
FOR EACH ROW WHEN (NEW.summary IS NULL) EXECUTE FUNCTION after_erase();
CREATE TRIGGER after_move AFTER UPDATE OF id ON store EXECUTE FUNCTION after_move();
ALTER TABLE store
ADD secret bytea NOT NULL DEFAULT uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid());
