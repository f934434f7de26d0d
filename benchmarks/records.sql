-- A large site, written straight into the tables: {players} players and ten results for each.
-- The games have no moves. Everyone has won today's daily, and player 1 came last in it.
-- The first hundred are regulars, who share a tenth of all the results between them. In the last
-- 30 days they played all three dailies. A quarter of all players did so today.
SET session_replication_role = replica;  -- skips the checks of foreign keys
SET work_mem = '256MB';
SET TIME ZONE 'UTC';
SELECT setseed(0);

INSERT INTO accounts_player (
    id, username, folded_name, name_skeleton, invite_key, password, first_name, last_name, email,
    is_superuser, is_staff, is_active, is_guest, private, time_zone, preferences, sign_outs,
    date_joined, seen_at)
SELECT n, 'p' || n, 'p' || n, 'p' || n, n, '!', '', '', '',
    false, false, true, false, false, 'UTC', '{{}}', 0, now(), now()
FROM generate_series(1, {players}) n;

-- Player 1 has 50 friends, and is in a group of 100.
INSERT INTO accounts_friendship (player_id, friend_id, created_at)
SELECT 1, n, now() FROM generate_series(2, 51) n
UNION ALL SELECT n, 1, now() FROM generate_series(2, 51) n;
INSERT INTO accounts_group (id, name, invite_key, created_at) VALUES (1, 'Office', 'key', now());
INSERT INTO accounts_membership (group_id, player_id, joined_at)
SELECT 1, n, now() FROM generate_series(1, 100) n;

CREATE TEMPORARY TABLE played AS
WITH planned (player, kind, days_ago, suits) AS (
    SELECT n, 'daily', 0, 2 FROM generate_series(1, {players}) n
    UNION ALL
    SELECT n, CASE WHEN k % 3 = 0 OR k <= 90 THEN 'daily' ELSE 'random' END, (k + 2) / 3,
        CASE WHEN k <= 90 THEN (ARRAY[2, 1, 4])[k % 3 + 1] ELSE 2 END
    FROM generate_series(1, 100) n, generate_series(1, {players} / 100) k
    UNION ALL
    SELECT n, CASE WHEN k = 0 THEN 'numbered' WHEN k < 3 OR other THEN 'daily' ELSE 'random' END,
        CASE WHEN k < 3 THEN 400 * k WHEN other THEN 0 ELSE (n + k) % 30 END,
        CASE WHEN other THEN (ARRAY[1, 4])[k - 5] ELSE 2 END
    FROM generate_series(1, {players}) n, generate_series(0, 7) k,
        LATERAL (SELECT k > 5 AND n % 4 = 1) AS today (other)
)
SELECT lpad(to_hex(row_number() OVER ()), 32, '0')::uuid AS game, player, kind, suits,
    CASE WHEN kind = 'daily' THEN current_date - days_ago END AS date,
    now() - days_ago * interval '1 day' AS finished_at,
    days_ago = 0 OR random() < 0.7 AS won,
    random() < 0.3 AS pure,
    CASE WHEN (player, days_ago) = (1, 0) THEN 999
        ELSE 105 + (40 * (random() + random()) - 15 * ln(1 - random()))::int END AS moves,
    round((150 + 600 * (random() + random()))::numeric, 3)::float AS seconds
FROM planned;

INSERT INTO play_game (
    id, player_id, deal_id, kind, suits, relaxed, date, status, first_attempt, late, hinted, untimed,
    move_count, position, undo_to, never_seen, created_at, started_at, active_at, finished_at,
    paused_seconds)
SELECT game, player, (SELECT deal_id FROM deals_daily WHERE date = current_date AND suits = 2),
    kind, suits, false, date,
    CASE WHEN won THEN 'won' ELSE 'resigned' END, true, false, false, false,
    moves, {position}, 0, '0', finished_at, finished_at, finished_at, finished_at, 0
FROM played;

INSERT INTO leaderboards_result (
    game_id, player_id, kind, suits, relaxed, date, number, finished_at, won, score, moves, seconds,
    wall_seconds, pure, hinted, first_attempt, on_time, ranked, too_fast, struck)
SELECT game, player, kind, suits, false, date, CASE WHEN kind = 'numbered' THEN 1 END, finished_at,
    won, CASE WHEN won THEN 1300 ELSE 500 END - moves, moves, seconds, seconds, won AND pure, false, true,
    kind = 'daily', won AND kind <> 'numbered', false, false
FROM played;

INSERT INTO review_summary (game_id, finished_at, tries_left, accuracy, costs)
SELECT game, finished_at, 0, 70 + moves % 30, '{{"untidy": 12, "lost_space": 7}}' FROM played;

-- Streaks are drawn at random, mostly short, so that tens of thousands share a rank.
INSERT INTO leaderboards_record (
    player_id, suits, relaxed, played, won, best_score, best_seconds, win_streak, best_win_streak,
    pure_win_streak, streak_too_fast)
SELECT player, suits, false, count(*), count(*) FILTER (WHERE won), 1300 - min(moves), min(seconds),
    1, 1 + floor(-2 * ln(1 - random())), 0, false
FROM played GROUP BY player, suits;
INSERT INTO leaderboards_dailystreak (player_id, last_date, length, best)
SELECT player_id, current_date, 1, best_win_streak FROM leaderboards_record WHERE suits = 2;

-- Every daily's board is filled; of the others, this week's, this month's and all time's.
CREATE TEMPORARY TABLE periods (edition, since) AS VALUES
    (to_char(now(), 'IYYY-"W"IW'), date_trunc('week', now())),
    (to_char(now(), 'YYYY-MM'), date_trunc('month', now())),
    ('all', '-infinity');

INSERT INTO leaderboards_entry (board, player_id, too_fast, public, key, game_id, score, seconds, pure)
WITH wins AS NOT MATERIALIZED (
    SELECT *, round(seconds * 1000)::bigint AS by_time,
        (moves::bigint << 36) + round(seconds * 1000)::bigint AS by_score
    FROM played WHERE won
), claims AS (
    SELECT 'daily/' || CASE suits WHEN 2 THEN 0 ELSE suits END || 's/' || date AS board,
        by_score AS key, * FROM wins WHERE kind = 'daily'
    UNION ALL SELECT 'daily/0s/' || date || '/pure', by_score, * FROM wins
        WHERE date = current_date AND pure AND suits = 2
    UNION ALL SELECT 'numbered/2s/1', by_score, * FROM wins WHERE kind = 'numbered'
    UNION ALL SELECT 'score/' || suits || 's/' || edition, by_score, wins.* FROM wins, periods
        WHERE kind <> 'numbered' AND finished_at >= since
    UNION ALL SELECT 'time/' || suits || 's/' || edition, by_time, wins.* FROM wins, periods
        WHERE kind <> 'numbered' AND finished_at >= since
)
SELECT DISTINCT ON (player, board) board, player, false, true, key, game, 1300 - moves, seconds, pure
FROM claims ORDER BY player, board, key;

INSERT INTO leaderboards_entry (board, player_id, too_fast, public, key, streak, pure)
SELECT board, player_id, false, true, ((1::bigint << 24) - best) << 36, best, false
FROM leaderboards_dailystreak, (VALUES ('daily-streak/0s/'), ('win-streak/2s/all')) AS named (board);
