--
-- PostgreSQL database dump
--



SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: turnhall; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA turnhall;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: outbox; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.outbox (
    id text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    match_id text NOT NULL COLLATE pg_catalog."C",
    due_at bigint NOT NULL,
    body bytea NOT NULL,
    failures integer NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000');


--
-- Name: addition; Type: TYPE; Schema: turnhall; Owner: -
--

CREATE TYPE turnhall.addition AS (
	place integer,
	id text,
	readers text[],
	needed_keys text[],
	rewritten_numbers integer[],
	rewritten bytea[],
	postings turnhall.outbox[]
);


--
-- Name: write; Type: TYPE; Schema: turnhall; Owner: -
--

CREATE TYPE turnhall.write AS (
	id text,
	first integer,
	documents bytea[],
	summary bytea,
	status text,
	ruleset text,
	update_time bigint,
	listed boolean,
	movers bytea[],
	tags bytea[],
	pool text,
	flag_due_at bigint,
	bot_due_at bigint,
	request_key text,
	beat_time bigint,
	downtime bigint
);


--
-- Name: add_message(text, bytea, text, text, text[], integer); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.add_message(match_id text, document bytea, writer text, request_key text, needed_keys text[], last integer) RETURNS TABLE(place integer, stored bytea)
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: after_erase(); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.after_erase() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'turnhall'
    AS $$
BEGIN
    DELETE FROM messages WHERE match = NEW.number;
    UPDATE feeds SET change = NEW.change WHERE match = NEW.number;
    RETURN NULL;
END $$;


--
-- Name: after_move(); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.after_move() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'turnhall'
    AS $$
BEGIN
    IF feed_is_ahead() THEN
        UPDATE feeds SET change = 0;
    END IF;
    RETURN NULL;
END $$;


--
-- Name: append(turnhall.write[], turnhall.write[], bigint); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.append(writes turnhall.write[], sequels turnhall.write[], stand_in bigint) RETURNS boolean[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    w write;
    sequel write;
    names text[];
    bucket integer;
    went_in boolean;
    results boolean[] := '{}';
    now bigint;
    downtime bigint;
BEGIN
    -- All waiting is done here, in one order and before anything changes, so batches cannot
    -- deadlock: first for the matches, and then for each id, key or pool that is taken or freed.
    names := ARRAY(
        SELECT pool FROM matches WHERE id = ANY (ARRAY(SELECT id FROM unnest(writes || sequels)))
        ORDER BY id FOR NO KEY UPDATE
    );
    names := array_remove(names || ARRAY(
        SELECT unnest(ARRAY[CASE WHEN first = 0 THEN id END, request_key, pool])
        FROM unnest(writes || sequels)
    ), NULL);
    IF cardinality(names) > 0 THEN
        -- Format 1's function takes this one lock for all names.
        PERFORM pg_advisory_xact_lock_shared('requests'::regclass::oid::bigint);
        -- Names share 256 locks, because the database has room for only so many.
        FOR bucket IN
            SELECT DISTINCT get_byte(sha256(convert_to(name, 'UTF8')), 0)
            FROM unnest(names) AS name ORDER BY 1
        LOOP
            PERFORM pg_advisory_xact_lock('requests'::regclass::oid::integer, bucket);
        END LOOP;
    END IF;

    now := time_now(stand_in);
    SELECT store.downtime INTO downtime FROM store;
    FOR place IN 1 .. cardinality(writes) LOOP
        w := writes[place];
        sequel := sequels[place];
        IF w.request_key IS NULL AND w.pool IS NULL AND sequel.id IS NULL THEN
            went_in := append_one(w, now, downtime);
        ELSE
            -- This kind can fail half way, so it pays for a subtransaction.
            BEGIN
                went_in := append_one(w, now, downtime);
                IF went_in AND sequel.id IS NOT NULL THEN
                    IF NOT append_one(sequel, now, downtime) THEN
                        RAISE unique_violation;
                    END IF;
                END IF;
            EXCEPTION WHEN unique_violation THEN
                went_in := false;
            END;
        END IF;
        results := results || went_in;
    END LOOP;
    RETURN results;
END $$;


--
-- Name: append(turnhall.write[], turnhall.write[], text, bigint); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.append(writes turnhall.write[], sequels turnhall.write[], sender text, stand_in bigint) RETURNS boolean[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    w write;
    sequel write;
    went_in boolean;
    results boolean[] := '{}';
    notice text := sender;
    now bigint;
    downtime bigint;
BEGIN
    -- All waiting is done here, in one order and before anything changes, so batches cannot
    -- deadlock: first for the matches, and then for the right to take an id, a key or a pool.
    PERFORM FROM matches WHERE id = ANY (ARRAY(SELECT id FROM unnest(writes)))
    ORDER BY id FOR NO KEY UPDATE;
    PERFORM pg_advisory_xact_lock('requests'::regclass::oid::bigint)
    FROM unnest(writes || sequels)
    WHERE first = 0 OR request_key IS NOT NULL OR pool IS NOT NULL LIMIT 1;

    now := time_now(stand_in);
    SELECT store.downtime INTO downtime FROM store;
    FOR place IN 1 .. cardinality(writes) LOOP
        w := writes[place];
        sequel := sequels[place];
        IF w.request_key IS NULL AND w.pool IS NULL AND sequel.id IS NULL THEN
            went_in := append_one(w, now, downtime);
        ELSE
            -- This kind can fail half way, so it pays for a subtransaction.
            BEGIN
                went_in := append_one(w, now, downtime);
                IF went_in AND sequel.id IS NOT NULL THEN
                    IF NOT append_one(sequel, now, downtime) THEN
                        RAISE unique_violation;
                    END IF;
                END IF;
            EXCEPTION WHEN unique_violation THEN
                went_in := false;
            END;
        END IF;
        results := results || went_in;
        IF went_in THEN
            -- A notice holds under 8,000 bytes.
            IF octet_length(notice) > 7000 THEN
                PERFORM pg_notify('turnhall', notice);
                notice := sender;
            END IF;
            notice := concat_ws(' ', notice, w.id, sequel.id);
        END IF;
    END LOOP;
    IF notice <> sender THEN
        PERFORM pg_notify('turnhall', notice);
    END IF;
    RETURN results;
END $$;


--
-- Name: append(turnhall.write[], turnhall.write[], turnhall.addition[], bigint); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.append(writes turnhall.write[], sequels turnhall.write[], additions turnhall.addition[], stand_in bigint) RETURNS boolean[]
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: append_one(turnhall.write, bigint, bigint); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.append_one(w turnhall.write, now bigint, downtime bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    timely boolean := w.downtime = downtime AND NOT is_outage(now - w.beat_time);
    last integer := w.first + cardinality(w.documents) - 1;
    written bigint;
BEGIN
    IF NOT timely AND w.flag_due_at IS NOT NULL THEN
        RETURN false;
    ELSIF w.first = 0 THEN
        INSERT INTO matches (id, revision, change, update_time, status, ruleset, listed, movers,
                             pool, flag_due_at, bot_due_at, summary)
        VALUES (w.id, last, this_change(), w.update_time, w.status, w.ruleset, w.listed, w.movers,
                w.pool, w.flag_due_at, w.bot_due_at, w.summary)
        ON CONFLICT DO NOTHING
        RETURNING number INTO written;
    ELSE
        UPDATE matches
        SET revision = last, change = this_change(), update_time = w.update_time,
            status = w.status, movers = w.movers, pool = w.pool, summary = w.summary,
            flag_due_at = w.flag_due_at, flag_claimed_until = NULL,
            bot_due_at = w.bot_due_at, bot_claimed_until = NULL
        WHERE id = w.id AND revision = w.first - 1 AND summary IS NOT NULL
            AND (timely OR flag_due_at IS NULL)
        RETURNING number INTO written;
    END IF;
    IF written IS NULL THEN
        RETURN false;
    END IF;

    INSERT INTO documents
    SELECT written, w.first + place - 1, body
    FROM unnest(w.documents) WITH ORDINALITY AS given (body, place);
    IF w.request_key IS NOT NULL THEN
        INSERT INTO requests VALUES (w.request_key, written);
    END IF;
    IF w.tags IS NOT NULL THEN
        DELETE FROM tags WHERE match = written;
        INSERT INTO tags SELECT DISTINCT unnest(w.tags), written;
    END IF;
    RETURN true;
END $$;


--
-- Name: standings; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.standings (
    board text NOT NULL COLLATE pg_catalog."C",
    user_key text NOT NULL COLLATE pg_catalog."C",
    games integer NOT NULL,
    score double precision NOT NULL,
    match_id text NOT NULL COLLATE pg_catalog."C",
    body bytea NOT NULL
);


--
-- Name: count_results(text[], turnhall.standings[]); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.count_results(posting_ids text[], new turnhall.standings[]) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: is_outage(bigint); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.is_outage(gap bigint) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (abs(gap) > 5000);


--
-- Name: store; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.store (
    format integer NOT NULL,
    id text NOT NULL,
    beat_time bigint,
    downtime bigint NOT NULL,
    origin text,
    secret bytea DEFAULT (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())) NOT NULL
);


--
-- Name: downtime_at(turnhall.store, bigint); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.downtime_at(s turnhall.store, now bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN ((s).downtime + CASE WHEN turnhall.is_outage((now - (s).beat_time)) THEN (now - (s).beat_time) ELSE (0)::bigint END);


--
-- Name: erase(text, integer); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.erase(match_id text, expected integer) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    erased bigint;
BEGIN
    UPDATE matches
    SET revision = revision + 1, change = this_change(), update_time = NULL, status = NULL,
        ruleset = NULL, listed = false, movers = NULL, pool = NULL, flag_due_at = NULL,
        bot_due_at = NULL, summary = NULL
    WHERE id = match_id AND revision = expected AND summary IS NOT NULL
    RETURNING number INTO erased;
    IF erased IS NULL THEN
        RETURN false;
    END IF;
    DELETE FROM documents WHERE match = erased;
    DELETE FROM requests WHERE match = erased;
    DELETE FROM tags WHERE match = erased;
    RETURN true;
END $$;


--
-- Name: erase(text, integer, text); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.erase(match_id text, expected integer, sender text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    erased bigint;
BEGIN
    UPDATE matches
    SET revision = revision + 1, change = this_change(), update_time = NULL, status = NULL,
        ruleset = NULL, listed = false, movers = NULL, pool = NULL, flag_due_at = NULL,
        bot_due_at = NULL, summary = NULL
    WHERE id = match_id AND revision = expected AND summary IS NOT NULL
    RETURNING number INTO erased;
    IF erased IS NULL THEN
        RETURN false;
    END IF;
    DELETE FROM documents WHERE match = erased;
    DELETE FROM requests WHERE match = erased;
    DELETE FROM tags WHERE match = erased;
    PERFORM pg_notify('turnhall', sender || ' ' || match_id);
    RETURN true;
END $$;


--
-- Name: matches; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.matches (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    change bigint NOT NULL,
    update_time bigint,
    status text COLLATE pg_catalog."C",
    ruleset text COLLATE pg_catalog."C",
    listed boolean NOT NULL,
    movers bytea[],
    pool text COLLATE pg_catalog."C",
    flag_due_at bigint,
    bot_due_at bigint,
    flag_claimed_until timestamp with time zone,
    bot_claimed_until timestamp with time zone,
    summary bytea
)
WITH (autovacuum_vacuum_scale_factor='0.02');


--
-- Name: feed_is_ahead(); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.feed_is_ahead() RETURNS boolean
    LANGUAGE sql
    RETURN ((SELECT max(matches.change) AS max FROM turnhall.matches) >= ((pg_snapshot_xmax(pg_current_snapshot()))::text)::bigint);


--
-- Name: user_keys; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.user_keys (
    key text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: hold_keys(text[]); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.hold_keys(keys text[]) RETURNS boolean
    LANGUAGE sql
    RETURN (keys <@ ARRAY(SELECT user_keys.key FROM turnhall.user_keys WHERE (user_keys.key = ANY (hold_keys.keys)) FOR KEY SHARE OF user_keys));


--
-- Name: mend_after_move(); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.mend_after_move() RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    store_id text := (SELECT id FROM store);
    restart_feed boolean := feed_is_ahead();
BEGIN
    IF restart_feed OR numbering_is_behind() THEN
        LOCK store, matches IN EXCLUSIVE MODE;
        -- Unless another connection did so while this one waited.
        IF restart_feed AND store_id = (SELECT id FROM store) THEN
            UPDATE store SET id = left(md5(gen_random_uuid()::text), 16);
            UPDATE matches SET change = 0;
        END IF;
        IF numbering_is_behind() THEN
            PERFORM setval('matches_number_seq', max(number)) FROM matches;
        END IF;
    END IF;
END $$;


--
-- Name: matches_number_seq; Type: SEQUENCE; Schema: turnhall; Owner: -
--

ALTER TABLE turnhall.matches ALTER COLUMN number ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME turnhall.matches_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: numbering_is_behind(); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.numbering_is_behind() RETURNS boolean
    LANGUAGE sql
    RETURN ((SELECT max(matches.number) AS max FROM turnhall.matches) >= (SELECT (matches_number_seq.last_value + (matches_number_seq.is_called)::integer) FROM turnhall.matches_number_seq));


--
-- Name: report(text, bigint, text[], text[], bigint[]); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.report(sender text, now bigint, match_ids text[], seats text[], untils bigint[], OUT known boolean, OUT lost boolean) RETURNS record
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: save_user(text, integer, bytea, text[]); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.save_user(user_id text, next_version integer, document bytea, keys text[]) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: this_change(); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.this_change() RETURNS bigint
    LANGUAGE sql
    RETURN ((pg_current_xact_id())::text)::bigint;


--
-- Name: time_now(bigint); Type: FUNCTION; Schema: turnhall; Owner: -
--

CREATE FUNCTION turnhall.time_now(stand_in bigint) RETURNS bigint
    LANGUAGE sql
    RETURN COALESCE(stand_in, (floor((EXTRACT(epoch FROM clock_timestamp()) * (1000)::numeric)))::bigint);


--
-- Name: documents; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.documents (
    match bigint NOT NULL,
    revision integer NOT NULL,
    body bytea NOT NULL
);


--
-- Name: feeds; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.feeds (
    reader text NOT NULL COLLATE pg_catalog."C",
    match bigint NOT NULL,
    change bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');


--
-- Name: messages; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.messages (
    match bigint NOT NULL,
    number integer NOT NULL,
    author text COLLATE pg_catalog."C",
    request text COLLATE pg_catalog."C",
    body bytea
);


--
-- Name: past_standings; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.past_standings (
    board text NOT NULL COLLATE pg_catalog."C",
    user_key text NOT NULL COLLATE pg_catalog."C",
    games integer NOT NULL,
    score double precision NOT NULL,
    match_id text NOT NULL COLLATE pg_catalog."C",
    body bytea NOT NULL
);


--
-- Name: replicas; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.replicas (
    id text NOT NULL COLLATE pg_catalog."C",
    alive_until bigint NOT NULL
);


--
-- Name: requests; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.requests (
    key text NOT NULL COLLATE pg_catalog."C",
    match bigint NOT NULL
);


--
-- Name: sightings; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.sightings (
    match_id text NOT NULL COLLATE pg_catalog."C",
    seat text NOT NULL COLLATE pg_catalog."C",
    replica text NOT NULL COLLATE pg_catalog."C",
    until bigint
);


--
-- Name: tags; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.tags (
    tag bytea NOT NULL,
    match bigint NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL
);


--
-- Name: users; Type: TABLE; Schema: turnhall; Owner: -
--

CREATE TABLE turnhall.users (
    id text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    body bytea NOT NULL
);


--
-- Data for Name: documents; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.documents (match, revision, body) FROM stdin;
1	0	\\x7b226964223a226231316431626435346261336136393539613731383962653265613437363238222c2272756c65736574223a22636f756e74222c2276657273696f6e223a2231222c22646963655f76657273696f6e223a312c227365617473223a322c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c2273656564223a223762326166326362663434326362613533633863663563373537663263363961222c2273616c74223a223336336238313536356239653236383861613639323866333838386532646561222c22636c6f636b223a7b22696e697469616c223a3235393230303030302c227065725f6d6f7665223a747275657d2c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f74616b656261636b73223a747275652c227261746564223a747275657d7d
1	1	\\x7b227265766973696f6e223a312c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a22637265617465645f776974685f70656f706c65222c22706c6179657273223a5b7b226e616d65223a22416e6e222c22746f6b656e5f68617368223a223162366262636230393862373761336337346566383362316665396464613535222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738222c227265736572766564223a747275657d5d7d2c226576656e7473223a5b7b226b696e64223a2263726561746564222c2274657874223a2241206d61746368206f6620436f756e742077617320637265617465642e227d2c7b226b696e64223a226a6f696e6564222c2274657874223a22416e6e20746f6f6b207365617420302e222c2273656174223a307d5d2c2272656365697074223a7b226b6579223a223766323537656430646238313964326139396439323661643565396665666535222c22636f6e74656e74223a226166616366333834313133313265383037333866313836623739376335646232227d7d
1	2	\\x7b227265766973696f6e223a322c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a226a6f696e65645f776974685f70656f706c65222c2273656174223a312c22706c61796572223a7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c22746f6b656e5f68617368223a223936306130616664323166643663643466616261393062343032666432326661222c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738227d7d2c226576656e7473223a5b7b226b696e64223a226a6f696e6564222c2274657874223a22426f20746f6f6b207365617420312e222c2273656174223a317d2c7b226b696e64223a2273746172746564222c2274657874223a225468652067616d652068617320737461727465642e227d5d2c22746f5f6d6f7665223a5b305d2c2272656365697074223a7b226b6579223a226135323632313038333031306333363564376235303237343539666139616562222c22636f6e74656e74223a223461343464626430313661646466333635323735363438346636613965343361227d7d
1	3	\\x7b227265766973696f6e223a332c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a226d6f766564222c2273656174223a302c226e6f746174696f6e223a226164642031222c22756e646f61626c65223a747275657d2c226576656e7473223a5b7b226b696e64223a226d6f766564222c2274657874223a22416e6e20706c617965642061646420312e222c2273656174223a302c226e6f746174696f6e223a226164642031227d2c7b226b696e64223a2267616d65222c2274657874223a2254686520746f74616c20697320312e227d5d2c22746f5f6d6f7665223a5b315d2c2272656365697074223a7b226b6579223a223466393863656335393363363736656464613065313433393666633133383239222c22636f6e74656e74223a223533353163373464643663313930643838656638323234343430316364393434227d7d
1	4	\\x7b227265766973696f6e223a342c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a22666f72666569746564222c227365617473223a5b315d7d2c226576656e7473223a5b7b226b696e64223a2272657369676e6564222c2274657874223a22426f2072657369676e65642e222c2273656174223a317d2c7b226b696e64223a2266696e6973686564222c2274657874223a22426f2072657369676e65642c20736f20416e6e2077696e732e227d5d2c226f7574636f6d65223a7b22726561736f6e223a2272657369676e6564222c2274657874223a22426f2072657369676e65642c20736f20416e6e2077696e732e222c2273636f726573223a5b312e302c302e305d2c2277696e6e657273223a5b305d2c22666f72666569746564223a5b315d7d2c2272656365697074223a7b226b6579223a226665666161393164393961633862626439616338356466383835326533323638222c22636f6e74656e74223a226263646531316132333534383233306135383531366537303935636333353966227d7d
2	0	\\x7b226964223a223232386539333033373236663438363634366361306565363462666535386562222c2272756c65736574223a22636f756e74222c2276657273696f6e223a2231222c22646963655f76657273696f6e223a312c227365617473223a322c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c2273656564223a223061303963643036356531313338313930643430653835313265613038343137222c2273616c74223a223464353839316439363438323230623763623061316437313432623633363238222c2273657474696e6773223a7b7d7d
2	1	\\x7b227265766973696f6e223a312c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a22637265617465645f776974685f70656f706c65222c22706c6179657273223a5b7b226e616d65223a22416e6e222c22746f6b656e5f68617368223a223135373034636165636539313666343132613739613635346266643238383439222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738222c227265736572766564223a747275657d5d7d2c226576656e7473223a5b7b226b696e64223a2263726561746564222c2274657874223a2241206d61746368206f6620436f756e742077617320637265617465642e227d2c7b226b696e64223a226a6f696e6564222c2274657874223a22416e6e20746f6f6b207365617420302e222c2273656174223a307d5d2c2272656365697074223a7b226b6579223a223132323761323336666136323631393437366234656261366239626635386233222c22636f6e74656e74223a223532383237386439666461656438343765396465623436323533373530663634227d7d
3	0	\\x7b226964223a226361643632333433373639356534653038623662363639323161333666353431222c2272756c65736574223a22636f756e74222c2276657273696f6e223a2231222c22646963655f76657273696f6e223a312c227365617473223a322c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c2273656564223a223764376432396137386330326661316634383663346162626364316132316231222c2273616c74223a223638303334633864383566323363633938373436343933313038353435396639222c2273657474696e6773223a7b7d2c2265646974696f6e223a317d
3	1	\\x7b227265766973696f6e223a312c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a22637265617465645f776974685f70656f706c65222c22706c6179657273223a5b7b226e616d65223a22466f726d657220706c61796572222c22666f72676f7474656e223a747275657d2c7b7d5d7d2c226576656e7473223a5b7b226b696e64223a2263726561746564222c2274657874223a2241206d61746368206f6620436f756e742077617320637265617465642e227d2c7b226b696e64223a226a6f696e6564222c2274657874223a22466f726d657220706c6179657220746f6f6b207365617420302e222c2273656174223a307d5d2c2272656365697074223a7b226b6579223a223939373237346435653665623630356163363634343462666135323836356163222c22636f6e74656e74223a223861616335373364313637633539646535356663333134353337623137356466227d7d
3	2	\\x7b227265766973696f6e223a322c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a226a6f696e65645f776974685f70656f706c65222c2273656174223a312c22706c61796572223a7b226e616d65223a22416e6e222c22746f6b656e5f68617368223a223035306265383565656466376462313039663666373366376134303161656665222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d7d2c226576656e7473223a5b7b226b696e64223a226a6f696e6564222c2274657874223a22416e6e20746f6f6b207365617420312e222c2273656174223a317d2c7b226b696e64223a2273746172746564222c2274657874223a225468652067616d652068617320737461727465642e227d5d2c22746f5f6d6f7665223a5b305d2c2272656365697074223a7b226b6579223a226539393631393430613835316666653265323737303831346130653864306261222c22636f6e74656e74223a223830313261353237653738636665336363386334376533363831316433643862227d7d
3	3	\\x7b227265766973696f6e223a332c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a22666f72666569746564222c227365617473223a5b305d7d2c226576656e7473223a5b7b226b696e64223a2272657369676e6564222c2274657874223a22466f726d657220706c617965722072657369676e65642e222c2273656174223a307d2c7b226b696e64223a2266696e6973686564222c2274657874223a22466f726d657220706c617965722072657369676e65642c20736f20416e6e2077696e732e227d5d2c226f7574636f6d65223a7b22726561736f6e223a2272657369676e6564222c2274657874223a22466f726d657220706c617965722072657369676e65642c20736f20416e6e2077696e732e222c2273636f726573223a5b302e302c312e305d2c2277696e6e657273223a5b315d2c22666f72666569746564223a5b305d7d7d
3	4	\\x7b227265766973696f6e223a342c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a22666f72676f74227d2c226576656e7473223a5b7b226b696e64223a22666f72676f7474656e222c2274657874223a2241206e616d6520776173206572617365642066726f6d2074686973206d617463682e227d5d7d
4	0	\\x7b226964223a226233653362333934323837656631306266346235393365626631333733323661222c2272756c65736574223a22636f756e74222c2276657273696f6e223a2231222c22646963655f76657273696f6e223a312c227365617473223a312c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c2273656564223a223662336637303930366339396361623733666637663961636561323461653264222c2273616c74223a226637663064323331346663383532356136323531303739633764393136353361222c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f72656d61746368223a747275652c226e6f5f63686174223a747275657d2c22646179223a22323032372d30312d3135227d
4	1	\\x7b227265766973696f6e223a312c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a22637265617465645f776974685f70656f706c65222c22706c6179657273223a5b7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d5d7d2c226576656e7473223a5b7b226b696e64223a2263726561746564222c2274657874223a2241206d61746368206f6620436f756e742077617320637265617465642e227d2c7b226b696e64223a226a6f696e6564222c2274657874223a22416e6e20746f6f6b207365617420302e222c2273656174223a307d2c7b226b696e64223a2273746172746564222c2274657874223a225468652067616d652068617320737461727465642e227d5d2c22746f5f6d6f7665223a5b305d7d
4	2	\\x7b227265766973696f6e223a322c226174223a7b2274696d65223a313830303030303030303030307d2c22616374223a7b226b696e64223a226d6f766564222c2273656174223a302c226e6f746174696f6e223a22726f6c6c227d2c226576656e7473223a5b7b226b696e64223a226d6f766564222c2274657874223a22416e6e20706c6179656420726f6c6c2e222c2273656174223a302c226e6f746174696f6e223a22726f6c6c227d2c7b226b696e64223a2267616d65222c2274657874223a2254686520746f74616c20697320362e227d5d2c22746f5f6d6f7665223a5b305d2c2272656365697074223a7b226b6579223a226631366131643638313764333732646235633735383266356531396230666537222c22636f6e74656e74223a223231353231313035623363623736313539303130333637336230393132353263227d7d
\.


--
-- Data for Name: feeds; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.feeds (reader, match, change) FROM stdin;
3f21af231cbffdf2656e1a1ac1e64be9	1	727
3f21af231cbffdf2656e1a1ac1e64be9	2	727
7eec0838db527630f43368b741298ac6	1	727
7eec0838db527630f43368b741298ac6	2	727
7eec0838db527630f43368b741298ac6	3	727
7eec0838db527630f43368b741298ac6	4	727
\.


--
-- Data for Name: matches; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.matches (number, id, revision, change, update_time, status, ruleset, listed, movers, pool, flag_due_at, bot_due_at, flag_claimed_until, bot_claimed_until, summary) FROM stdin;
1	b11d1bd54ba3a6959a7189be2ea47628	4	727	1800000000000	finished	count	f	\N	\N	\N	\N	\N	\N	\\x7b226964223a226231316431626435346261336136393539613731383962653265613437363238222c227265766973696f6e223a342c22737461747573223a2266696e6973686564222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c22666f72666569746564223a747275652c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b5d2c226f7574636f6d65223a7b22726561736f6e223a2272657369676e6564222c2274657874223a22426f2072657369676e65642c20736f20416e6e2077696e732e222c2273636f726573223a5b312e302c302e305d2c2277696e6e657273223a5b305d2c22666f72666569746564223a5b315d7d2c22636c6f636b223a7b22696e697469616c223a3235393230303030302c227065725f6d6f7665223a747275657d2c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f74616b656261636b73223a747275652c227261746564223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d
2	228e9303726f486646ca0ee64bfe58eb	1	727	1800000000000	waiting	count	f	\N	\N	1800604800000	\N	\N	\N	\\x7b226964223a223232386539333033373236663438363634366361306565363462666535386562222c227265766973696f6e223a312c22737461747573223a2277616974696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738222c227265736572766564223a747275657d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b5d2c226c617073655f6174223a313830303630343830303030302c2273657474696e6773223a7b7d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d
3	cad623437695e4e08b6b66921a36f541	4	727	1800000000000	finished	count	f	\N	\N	\N	\N	\N	\N	\\x7b226964223a226361643632333433373639356534653038623662363639323161333666353431222c227265766973696f6e223a342c22737461747573223a2266696e6973686564222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22466f726d657220706c61796572222c22666f72666569746564223a747275657d2c7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b5d2c226f7574636f6d65223a7b22726561736f6e223a2272657369676e6564222c2274657874223a22466f726d657220706c617965722072657369676e65642c20736f20416e6e2077696e732e222c2273636f726573223a5b302e302c312e305d2c2277696e6e657273223a5b315d2c22666f72666569746564223a5b305d7d2c2273657474696e6773223a7b7d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d
4	b3e3b394287ef10bf4b593ebf137326a	2	727	1800000000000	playing	count	f	\N	\N	1800057600000	\N	\N	\N	\\x7b226964223a226233653362333934323837656631306266346235393365626631333733323661222c227265766973696f6e223a322c22737461747573223a22706c6179696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b305d2c22746f5f6d6f76655f73696e6365223a5b315d2c22646179223a22323032372d30312d3135222c226c617073655f6174223a313830303035373630303030302c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f72656d61746368223a747275652c226e6f5f63686174223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d
\.


--
-- Data for Name: messages; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.messages (match, number, author, request, body) FROM stdin;
1	1	3f21af231cbffdf2656e1a1ac1e64be9	609f090c5777bbe2b570277c6b8969fd	\\x7b2274657874223a2257656c6c20706c617965642e222c226e616d65223a22426f222c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738222c2273656174223a312c2274696d65223a313830303030303030303030302c2272656365697074223a7b226b6579223a223630396630393063353737376262653262353730323737633662383936396664222c22636f6e74656e74223a223330326265323836646130366263396461623562343632636239633537623539227d7d
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.outbox (id, queue, match_id, due_at, body, failures) FROM stdin;
b11d1bd54ba3a6959a7189be2ea47628_1_0	webhooks	b11d1bd54ba3a6959a7189be2ea47628	1800000000000	\\x7b2274797065223a226368616c6c656e67652e6d616465222c2273656174223a302c2273756d6d617279223a7b226964223a226231316431626435346261336136393539613731383962653265613437363238222c227265766973696f6e223a312c22737461747573223a2277616974696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738222c227265736572766564223a747275657d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b5d2c226c617073655f6174223a313830303630343830303030302c22636c6f636b223a7b22696e697469616c223a3235393230303030302c227065725f6d6f7665223a747275657d2c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f74616b656261636b73223a747275652c227261746564223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
b11d1bd54ba3a6959a7189be2ea47628_2_0	webhooks	b11d1bd54ba3a6959a7189be2ea47628	1800000000000	\\x7b2274797065223a226d617463682e73746172746564222c2273656174223a6e756c6c2c2273756d6d617279223a7b226964223a226231316431626435346261336136393539613731383962653265613437363238222c227265766973696f6e223a322c22737461747573223a22706c6179696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c2274696d655f6c656674223a3235393230303030302c22646561646c696e65223a313830303235393230303030302c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b305d2c22746f5f6d6f76655f73696e6365223a5b325d2c22636c6f636b223a7b22696e697469616c223a3235393230303030302c227065725f6d6f7665223a747275657d2c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f74616b656261636b73223a747275652c227261746564223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
b11d1bd54ba3a6959a7189be2ea47628_2_1	webhooks	b11d1bd54ba3a6959a7189be2ea47628	1800000000000	\\x7b2274797065223a227475726e2e73746172746564222c2273656174223a302c2273756d6d617279223a7b226964223a226231316431626435346261336136393539613731383962653265613437363238222c227265766973696f6e223a322c22737461747573223a22706c6179696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c2274696d655f6c656674223a3235393230303030302c22646561646c696e65223a313830303235393230303030302c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b305d2c22746f5f6d6f76655f73696e6365223a5b325d2c22636c6f636b223a7b22696e697469616c223a3235393230303030302c227065725f6d6f7665223a747275657d2c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f74616b656261636b73223a747275652c227261746564223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
b11d1bd54ba3a6959a7189be2ea47628_3_0	webhooks	b11d1bd54ba3a6959a7189be2ea47628	1800000000000	\\x7b2274797065223a227475726e2e73746172746564222c2273656174223a312c2273756d6d617279223a7b226964223a226231316431626435346261336136393539613731383962653265613437363238222c227265766973696f6e223a332c22737461747573223a22706c6179696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c2274696d655f6c656674223a3235393230303030302c22646561646c696e65223a313830303235393230303030302c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b315d2c22746f5f6d6f76655f73696e6365223a5b335d2c22636c6f636b223a7b22696e697469616c223a3235393230303030302c227065725f6d6f7665223a747275657d2c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f74616b656261636b73223a747275652c227261746564223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
b11d1bd54ba3a6959a7189be2ea47628_4_0	webhooks	b11d1bd54ba3a6959a7189be2ea47628	1800000000000	\\x7b2274797065223a226d617463682e66696e6973686564222c2273656174223a6e756c6c2c2273756d6d617279223a7b226964223a226231316431626435346261336136393539613731383962653265613437363238222c227265766973696f6e223a342c22737461747573223a2266696e6973686564222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c22666f72666569746564223a747275652c2274696d655f6c656674223a3235393230303030302c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b5d2c226f7574636f6d65223a7b22726561736f6e223a2272657369676e6564222c2274657874223a22426f2072657369676e65642c20736f20416e6e2077696e732e222c2273636f726573223a5b312e302c302e305d2c2277696e6e657273223a5b305d2c22666f72666569746564223a5b315d7d2c22636c6f636b223a7b22696e697469616c223a3235393230303030302c227065725f6d6f7665223a747275657d2c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f74616b656261636b73223a747275652c227261746564223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
228e9303726f486646ca0ee64bfe58eb_1_0	webhooks	228e9303726f486646ca0ee64bfe58eb	1800000000000	\\x7b2274797065223a226368616c6c656e67652e6d616465222c2273656174223a302c2273756d6d617279223a7b226964223a223232386539333033373236663438363634366361306565363462666535386562222c227265766973696f6e223a312c22737461747573223a2277616974696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d2c7b226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738222c227265736572766564223a747275657d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b5d2c226c617073655f6174223a313830303630343830303030302c2273657474696e6773223a7b7d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
cad623437695e4e08b6b66921a36f541_2_0	webhooks	cad623437695e4e08b6b66921a36f541	1800000000000	\\x7b2274797065223a226d617463682e73746172746564222c2273656174223a6e756c6c2c2273756d6d617279223a7b226964223a226361643632333433373639356534653038623662363639323161333666353431222c227265766973696f6e223a322c22737461747573223a22706c6179696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22466f726d657220706c61796572227d2c7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b305d2c22746f5f6d6f76655f73696e6365223a5b325d2c2273657474696e6773223a7b7d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
cad623437695e4e08b6b66921a36f541_2_1	webhooks	cad623437695e4e08b6b66921a36f541	1800000000000	\\x7b2274797065223a227475726e2e73746172746564222c2273656174223a302c2273756d6d617279223a7b226964223a226361643632333433373639356534653038623662363639323161333666353431222c227265766973696f6e223a322c22737461747573223a22706c6179696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22466f726d657220706c61796572227d2c7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b305d2c22746f5f6d6f76655f73696e6365223a5b325d2c2273657474696e6773223a7b7d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
cad623437695e4e08b6b66921a36f541_3_0	webhooks	cad623437695e4e08b6b66921a36f541	1800000000000	\\x7b2274797065223a226d617463682e66696e6973686564222c2273656174223a6e756c6c2c2273756d6d617279223a7b226964223a226361643632333433373639356534653038623662363639323161333666353431222c227265766973696f6e223a332c22737461747573223a2266696e6973686564222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22466f726d657220706c61796572222c22666f72666569746564223a747275657d2c7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b5d2c226f7574636f6d65223a7b22726561736f6e223a2272657369676e6564222c2274657874223a22466f726d657220706c617965722072657369676e65642c20736f20416e6e2077696e732e222c2273636f726573223a5b302e302c312e305d2c2277696e6e657273223a5b315d2c22666f72666569746564223a5b305d7d2c2273657474696e6773223a7b7d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
b3e3b394287ef10bf4b593ebf137326a_1_0	webhooks	b3e3b394287ef10bf4b593ebf137326a	1800000000000	\\x7b2274797065223a226d617463682e73746172746564222c2273656174223a6e756c6c2c2273756d6d617279223a7b226964223a226233653362333934323837656631306266346235393365626631333733323661222c227265766973696f6e223a312c22737461747573223a22706c6179696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b305d2c22746f5f6d6f76655f73696e6365223a5b315d2c22646179223a22323032372d30312d3135222c226c617073655f6174223a313830303035373630303030302c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f72656d61746368223a747275652c226e6f5f63686174223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
b3e3b394287ef10bf4b593ebf137326a_1_1	webhooks	b3e3b394287ef10bf4b593ebf137326a	1800000000000	\\x7b2274797065223a227475726e2e73746172746564222c2273656174223a302c2273756d6d617279223a7b226964223a226233653362333934323837656631306266346235393365626631333733323661222c227265766973696f6e223a312c22737461747573223a22706c6179696e67222c2272756c65736574223a22636f756e74222c227365617473223a5b7b226e616d65223a22416e6e222c22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336227d5d2c226f7074696f6e73223a7b22676f616c223a22313030222c2270616464696e67223a2230227d2c22746f5f6d6f7665223a5b305d2c22746f5f6d6f76655f73696e6365223a5b315d2c22646179223a22323032372d30312d3135222c226c617073655f6174223a313830303035373630303030302c2273657474696e6773223a7b226e6f5f68696e7473223a747275652c226e6f5f72656d61746368223a747275652c226e6f5f63686174223a747275657d2c226c6162656c73223a7b7d2c226372656174655f74696d65223a313830303030303030303030302c227570646174655f74696d65223a313830303030303030303030307d7d	0
\.


--
-- Data for Name: past_standings; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.past_standings (board, user_key, games, score, match_id, body) FROM stdin;
count	id:7eec0838db527630f43368b741298ac6	1	1605.41558	b11d1bd54ba3a6959a7189be2ea47628	\\x7b2274696d65223a313830303030303030303030302c2272616e6b223a312c226265666f7265223a7b7d2c226166746572223a7b226d75223a32372e3633353338393439333134303439372c227369676d61223a382e30363539303134313335343336387d7d
count	id:125594047cecf2c60f22b118eef0ae78	1	1394.58442	b11d1bd54ba3a6959a7189be2ea47628	\\x7b2274696d65223a313830303030303030303030302c2272616e6b223a322c226265666f7265223a7b7d2c226166746572223a7b226d75223a32322e3336343631303530363835393530332c227369676d61223a382e30363539303134313335343336387d7d
\.


--
-- Data for Name: replicas; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.replicas (id, alive_until) FROM stdin;
\.


--
-- Data for Name: requests; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.requests (key, match) FROM stdin;
7f257ed0db819d2a99d926ad5e9fefe5	1
1227a236fa62619476b4eba6b9bf58b3	2
997274d5e6eb605ac66444bfa52865ac	3
\.


--
-- Data for Name: sightings; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.sightings (match_id, seat, replica, until) FROM stdin;
\.


--
-- Data for Name: standings; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.standings (board, user_key, games, score, match_id, body) FROM stdin;
count	id:7eec0838db527630f43368b741298ac6	1	1605.41558	b11d1bd54ba3a6959a7189be2ea47628	\\x7b2274696d65223a313830303030303030303030302c2272616e6b223a312c226265666f7265223a7b7d2c226166746572223a7b226d75223a32372e3633353338393439333134303439372c227369676d61223a382e30363539303134313335343336387d7d
count	id:125594047cecf2c60f22b118eef0ae78	1	1394.58442	b11d1bd54ba3a6959a7189be2ea47628	\\x7b2274696d65223a313830303030303030303030302c2272616e6b223a322c226265666f7265223a7b7d2c226166746572223a7b226d75223a32322e3336343631303530363835393530332c227369676d61223a382e30363539303134313335343336387d7d
\.


--
-- Data for Name: store; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.store (format, id, beat_time, downtime, origin, secret) FROM stdin;
3	728729fc879d12d1	1798224766730	-1775233270	1445b97060a55f6a.11	\\x0ec0cc02cb149bf2a23e0cda5ace201cfaed0cf12e4518683538155744f6089f
\.


--
-- Data for Name: tags; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.tags (tag, match, id) FROM stdin;
\\x5b22706c61796572222c2022626f40617070225d	1	72b79399-c2bd-4fee-b8f8-7a55bac6c2b5
\\x5b2275736572222c20223765656330383338646235323736333066343333363862373431323938616336225d	1	4863fd4f-dc89-414e-bf80-1275acf3b901
\\x5b22706c61796572222c2022626f40617070225d	2	29e8afb8-0714-45e5-9767-b3bf3896d497
\\x5b2275736572222c20223765656330383338646235323736333066343333363862373431323938616336225d	2	9d56608d-8882-4236-a945-86ecc5273fb2
\\x5b2275736572222c20223765656330383338646235323736333066343333363862373431323938616336225d	3	9e012c6b-5044-4714-8902-047059b57c31
\\x5b2275736572222c20223765656330383338646235323736333066343333363862373431323938616336225d	4	678f87fa-00f1-4910-9e66-c839af46dd65
\.


--
-- Data for Name: user_keys; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.user_keys (key, owner) FROM stdin;
external:10920ba60ece02e4b50f17c30ef308de	10920ba60ece02e4b50f17c30ef308de
id:125594047cecf2c60f22b118eef0ae78	10920ba60ece02e4b50f17c30ef308de
id:7eec0838db527630f43368b741298ac6	7eec0838db527630f43368b741298ac6
secret:8510c37ad4766d3ef7411809c0b9ed74	7eec0838db527630f43368b741298ac6
secret:e7547d8dfae9485298ecbb71decc3ac8	7eec0838db527630f43368b741298ac6
external:9adb48cce884d3ae0842c6b23518b470	9adb48cce884d3ae0842c6b23518b470
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: turnhall; Owner: -
--

COPY turnhall.users (id, version, body) FROM stdin;
7eec0838db527630f43368b741298ac6	1	\\x7b22757365725f6964223a223765656330383338646235323736333066343333363862373431323938616336222c2276657273696f6e223a312c226e616d65223a22416e6e222c2273616c74223a223630633766376231346234656434303062393061336662386238643939333264222c226b657973223a5b7b2268617368223a223835313063333761643437363664336566373431313830396330623965643734222c2272656365697074223a7b226b6579223a226537353437643864666165393438353239386563626237316465636333616338222c22636f6e74656e74223a223031663662633264646537636631353865373130323062626335613736346437227d7d5d7d
10920ba60ece02e4b50f17c30ef308de	1	\\x7b22757365725f6964223a223132353539343034376365636632633630663232623131386565663061653738222c2276657273696f6e223a312c226e616d65223a22426f222c2265787465726e616c5f6964223a22626f40617070222c2266696e6765727072696e74223a223130393230626136306563653032653462353066313763333065663330386465227d
9adb48cce884d3ae0842c6b23518b470	1	\\x7b2276657273696f6e223a312c2266696e6765727072696e74223a223961646234386363653838346433616530383432633662323335313862343730222c227265766f636174696f6e73223a312c2262616e6e6564223a747275657d
\.


--
-- Name: matches_number_seq; Type: SEQUENCE SET; Schema: turnhall; Owner: -
--

SELECT pg_catalog.setval('turnhall.matches_number_seq', 4, true);


--
-- Name: documents documents_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (match, revision);


--
-- Name: feeds feeds_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.feeds
    ADD CONSTRAINT feeds_pkey PRIMARY KEY (match, reader);


--
-- Name: matches matches_id_key; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.matches
    ADD CONSTRAINT matches_id_key UNIQUE (id);


--
-- Name: matches matches_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (number);


--
-- Name: messages messages_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (match, number);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);


--
-- Name: past_standings past_standings_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.past_standings
    ADD CONSTRAINT past_standings_pkey PRIMARY KEY (user_key, board, games);


--
-- Name: replicas replicas_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);


--
-- Name: requests requests_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (key);


--
-- Name: sightings sightings_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (match_id, seat, replica);


--
-- Name: standings standings_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (user_key, board);


--
-- Name: store store_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.store
    ADD CONSTRAINT store_pkey PRIMARY KEY (id);


--
-- Name: tags tags_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (match, id);


--
-- Name: user_keys user_keys_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.user_keys
    ADD CONSTRAINT user_keys_pkey PRIMARY KEY (key);


--
-- Name: users users_pkey; Type: CONSTRAINT; Schema: turnhall; Owner: -
--

ALTER TABLE ONLY turnhall.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);


--
-- Name: bots_due; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX bots_due ON turnhall.matches USING btree (bot_due_at) WHERE (bot_due_at IS NOT NULL);


--
-- Name: feed; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX feed ON turnhall.matches USING btree (change, number);


--
-- Name: feeds_by_reader; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX feeds_by_reader ON turnhall.feeds USING btree (reader, change, match);


--
-- Name: flags_due; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX flags_due ON turnhall.matches USING btree (flag_due_at) WHERE (flag_due_at IS NOT NULL);


--
-- Name: idle_matches; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX idle_matches ON turnhall.matches USING btree (update_time) WHERE ((flag_due_at IS NULL) AND (update_time IS NOT NULL));


--
-- Name: leaders; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX leaders ON turnhall.standings USING btree (board, score, user_key);


--
-- Name: listed_matches; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX listed_matches ON turnhall.matches USING btree (number) WHERE listed;


--
-- Name: matches_by_ruleset; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX matches_by_ruleset ON turnhall.matches USING btree (ruleset, number);


--
-- Name: matches_by_status; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX matches_by_status ON turnhall.matches USING btree (status, number);


--
-- Name: matches_by_tag; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE UNIQUE INDEX matches_by_tag ON turnhall.tags USING btree (sha256(tag), match);


--
-- Name: messages_by_author; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX messages_by_author ON turnhall.messages USING btree (author) WHERE (author IS NOT NULL);


--
-- Name: messages_by_request; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE UNIQUE INDEX messages_by_request ON turnhall.messages USING btree (match, request) WHERE (request IS NOT NULL);


--
-- Name: one_store; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE UNIQUE INDEX one_store ON turnhall.store USING btree ((true));


--
-- Name: outbox_by_time; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX outbox_by_time ON turnhall.outbox USING btree (queue, due_at);


--
-- Name: requests_by_match; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX requests_by_match ON turnhall.requests USING btree (match);


--
-- Name: sightings_by_end; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX sightings_by_end ON turnhall.sightings USING btree (until, replica);


--
-- Name: standings_by_match; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX standings_by_match ON turnhall.past_standings USING btree (match_id);


--
-- Name: user_keys_by_owner; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE INDEX user_keys_by_owner ON turnhall.user_keys USING btree (owner);


--
-- Name: waiting_pools; Type: INDEX; Schema: turnhall; Owner: -
--

CREATE UNIQUE INDEX waiting_pools ON turnhall.matches USING btree (pool) WHERE (pool IS NOT NULL);


--
-- Name: matches after_erase; Type: TRIGGER; Schema: turnhall; Owner: -
--

CREATE TRIGGER after_erase AFTER UPDATE OF summary ON turnhall.matches FOR EACH ROW WHEN ((new.summary IS NULL)) EXECUTE FUNCTION turnhall.after_erase();


--
-- Name: store after_move; Type: TRIGGER; Schema: turnhall; Owner: -
--

CREATE TRIGGER after_move AFTER UPDATE OF id ON turnhall.store FOR EACH STATEMENT EXECUTE FUNCTION turnhall.after_move();


--
-- PostgreSQL database dump complete
--


