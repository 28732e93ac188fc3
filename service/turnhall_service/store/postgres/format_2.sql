-- Logical replication refuses to update or delete in a table that has no key. A tag may be too
-- long for one, and a sequence would not be replicated, so each row gets a random id.
ALTER TABLE store ADD PRIMARY KEY (id);
ALTER TABLE tags ADD id uuid NOT NULL DEFAULT gen_random_uuid(), ADD PRIMARY KEY (match, id);
DROP INDEX tags_by_match;

-- A step back of the clock is negative downtime, so players' clocks go on from where they stood.
CREATE OR REPLACE FUNCTION is_outage(gap bigint) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN abs(gap) > 5000;


-- The two functions below notify nobody. Their namesakes of format 1, which take a sender and
-- notify within the commit, stay for the servers of the first release.

-- Stores a batch, and says of each write whether it went in. `sequels` runs parallel to `writes`.
CREATE FUNCTION append(writes write[], sequels write[], stand_in bigint) RETURNS boolean[]
LANGUAGE plpgsql AS $$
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

CREATE FUNCTION erase(match_id text, expected integer) RETURNS boolean
LANGUAGE plpgsql AS $$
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


-- Rows that were copied from another cluster bring transaction numbers that mean nothing here.
CREATE FUNCTION feed_is_ahead() RETURNS boolean LANGUAGE sql
RETURN (SELECT max(change) FROM matches) >= pg_snapshot_xmax(pg_current_snapshot())::text::bigint;

-- Logical replication leaves sequences behind.
CREATE FUNCTION numbering_is_behind() RETURNS boolean LANGUAGE sql
RETURN (SELECT max(number) FROM matches)
    >= (SELECT last_value + is_called::integer FROM matches_number_seq);

CREATE FUNCTION mend_after_move() RETURNS void LANGUAGE plpgsql AS $$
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
