-- Gives a player {games} more finished games: twenty a day, three of them dailies, each on a
-- deal of its own and reviewed. They miss every 25th date, so some milestones stay out of reach.
SET TIME ZONE 'UTC';
SELECT setseed(0);

CREATE TEMPORARY TABLE played AS
SELECT gen_random_uuid() AS game, nextval(pg_get_serial_sequence('deals_deal', 'id')) AS deal,
    CASE WHEN n % 20 IN (1, 2, 3) AND n / 20 % 25 < 24 THEN current_date - n / 20 END AS date,
    (ARRAY[2, 1, 4])[n % 3 + 1] AS suits,
    now() - n * interval '72 minutes' AS finished_at,
    n < 4 OR random() < 0.5 AS won,
    n > 3 AND random() < 0.1 AS hinted,
    random() < 0.7 AS undo,
    130 + (200 * random())::int AS moves,
    round((150 + 1200 * random())::numeric, 3)::float AS seconds
FROM generate_series(0, {games} - 1) n;

INSERT INTO deals_deal (id, suits, cards, solution, par, secret, grade, in_pool, created_at)
SELECT deal, suits, (SELECT cards FROM deals_deal LIMIT 1), '', 120, true,
    (ARRAY['easy', 'medium', 'hard'])[moves % 3 + 1], false, finished_at
FROM played ORDER BY finished_at;

INSERT INTO play_game (
    id, player_id, deal_id, kind, suits, relaxed, date, status, first_attempt, late, hinted, undo,
    untimed, move_count, position, undo_to, never_seen, created_at, started_at, active_at,
    finished_at, paused_seconds)
SELECT game, {player}, deal, CASE WHEN date IS NULL THEN 'random' ELSE 'daily' END, suits, false,
    date, CASE WHEN won THEN 'won' ELSE 'resigned' END, true, false, hinted, undo,
    false, moves, {position}, 0, '0', finished_at, finished_at, finished_at, finished_at, 0
FROM played ORDER BY finished_at;

INSERT INTO leaderboards_result (
    game_id, player_id, kind, suits, relaxed, date, finished_at, won, score, moves, seconds,
    wall_seconds, pure, hinted, undo, first_attempt, on_time, ranked, too_fast, struck)
SELECT game, {player}, CASE WHEN date IS NULL THEN 'random' ELSE 'daily' END, suits, false, date,
    finished_at, won, CASE WHEN won THEN 1300 ELSE 500 END - moves, moves, seconds,
    seconds, won AND NOT (hinted OR undo), hinted, undo, true, date IS NOT NULL,
    won AND NOT hinted, false, false
FROM played ORDER BY finished_at;

INSERT INTO review_summary (game_id, finished_at, tries_left, accuracy, costs)
SELECT game, finished_at, 0, 70 + moves % 30, '{{"untidy": 12, "lost_space": 7}}' FROM played;

INSERT INTO practice_mistake (player_id, game_id, at, cost, decision, due_at, missed, solves_left)
SELECT {player}, game, 0, random(), '{{}}', finished_at, false, 1 FROM played LIMIT 20;
