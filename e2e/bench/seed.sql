-- seed_log copies the decisions that are in the log, in turn, into the rooms room-0, room-1 and so on.
CREATE FUNCTION seed_log(total bigint, room_count int, first_ms bigint, span_ms bigint) RETURNS void
LANGUAGE plpgsql SET work_mem = '64MB' SET jit = off SET enable_mergejoin = off AS $$
DECLARE
    sample_count bigint := (SELECT count(*) FROM decisions WHERE seq = 0);
    keys bigint[] := ARRAY(SELECT key FROM generate_series(0, room_count - 1) i JOIN rooms ON id = 'room-' || i ORDER BY i);
BEGIN
    CREATE TEMP TABLE samples ON COMMIT DROP AS
    SELECT dense_rank() OVER (ORDER BY id) - 1 AS sample, facet, seq, session_id, body::text FROM decisions;
    ANALYZE samples;

    INSERT INTO decision_facets (facet, room_key, seq, kind, mode, verdict, would, model, model_version)
    SELECT facet # key, key, seq, kind, mode, verdict, would, model, model_version FROM decision_facets, unnest(keys) key;

    -- In batches, so that rows lie in the order of time, as they do in a real log.
    FOR low IN 0 .. total - 1 BY 20000 LOOP
        WITH made AS MATERIALIZED (
            SELECT n, ms, (lpad(to_hex(ms), 12, '0') || '7' || overlay(left(md5(n::text), 19) PLACING '8' FROM 4))::uuid AS id,
                   keys[CASE n % 2 WHEN 0 THEN 1 ELSE 2 + n / 2 / sample_count % (room_count - 1) END] AS key,
                   n / 2 % sample_count AS sample, 'session-' || n / 200 AS session
            FROM generate_series(low::bigint, least(low + 20000, total) - 1) n, LATERAL (SELECT first_ms + n * span_ms / total AS ms) at
        ), logged AS (
            INSERT INTO decisions (id, room_key, facet, seq, session_id, body)
            SELECT id, key, facet # key, seq, CASE session_id WHEN 'sample-session' THEN session ELSE session_id END,
                   replace(body, 'sample-session', session)::json
            FROM made JOIN samples USING (sample) ORDER BY id, seq
        ), judged AS (
            INSERT INTO decision_outcomes (decision_id, room_key, outcome, decided_by, decided_at)
            SELECT id, key, CASE n % 3 WHEN 0 THEN 'denied' ELSE 'approved' END, 'mod-1', to_timestamp(ms / 1000 + 60)
            FROM made WHERE n % 101 = 0
        )
        INSERT INTO decision_counts AS counts (facet, hour, count)
        SELECT facet # key, to_timestamp(ms / 3600000 * 3600), count(*) FROM made JOIN samples USING (sample) GROUP BY 1, 2
        ON CONFLICT (facet, hour) DO UPDATE SET count = counts.count + excluded.count;
    END LOOP;
END $$;
