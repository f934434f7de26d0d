"""What must hold once the network has healed, or all along on a calm one. Each yields faults."""

import datetime
from collections import Counter
from contextlib import contextmanager

from django.forms import model_to_dict

from leaderboards.selectors import personal
from leaderboards.services import rebuilding


def with_lines(games):
    """By id, each with its whole `line`."""
    games = {str(game.pk): game for game in games.select_related("deal")}
    for game in games.values():
        game.line = tuple(game.held_moves.split() or game.move_texts())
    return games


def starts_with(line, start):
    return tuple(line[: len(start)]) == tuple(start)


def every_move_is_kept_once(games, shown):
    """One person's games, and the lines that they played."""
    for each in shown:
        game = games.get(each["game"])
        each["deal"] = each["number"] or (game.deal if game else "another player's")

    def of_deal(game):
        return [each for each in shown if each["deal"] in (game.deal.number, game.deal)]

    kept = [
        each
        for game in games.values()
        for each in of_deal(game)
        if starts_with(game.line, each["moves"])
    ]
    for each in shown:
        if each not in kept and not each.get("forfeited"):
            yield f"No game has these moves: {each}"
    for game in games.values():
        given = game.line[: game.given_moves] if not game.apart else ()
        if game.line != given and not any(
            starts_with(each["moves"], game.line) for each in of_deal(game)
        ):
            yield f"{game} has moves that its player never made: {game.line}"
    copies = Counter((game.deal, game.line) for game in games.values() if game.apart)
    for (deal, line), count in copies.items():
        made = [
            each
            for each in shown
            if each["deal"] in (deal.number, deal) and starts_with(line, each["moves"])
        ]
        if count > sum(len(each["moves"]) == len(line) for each in made):
            yield f"These moves were kept {count} times: {line}"


def only_the_player_ends_games(games, ended):
    for id, game in games.items():
        asked = [id, game.move_count] in ended or [game.deal.number, game.move_count] in ended
        gave_way = game.kind == "random" and not game.move_count
        timed_out = game.deadline and game.finished_at and game.finished_at >= game.deadline
        if game.status == "resigned" and not (asked or gave_way or timed_out):
            yield f"{game} was ended at move {game.move_count} without the player's word."


def lines_really_differ(game, id, after, moves):
    """Of moves that a device asks to have kept apart from a game."""
    if game and game.playing and game.undo and not game.deadline:
        stored = game.move_texts()
        line = [*stored[:after], *moves]
        if starts_with(line, stored) or starts_with(stored, line):
            yield f"{id} is kept apart from {game}, which went no other way: {line}"


def no_game_is_split(games):
    for game in games.values():
        if game.apart:
            yield f"Devices that were online split a game: {game} has {game.line}"


def settings_are_their_own(player, person):
    if player.preferences.get("felt", f"felt-{person}") != f"felt-{person}":
        yield f"{player} has another's settings."


def tables_follow(games, tables):
    for table in tables:
        game = games.get(table["id"])
        stored = game and (game.move_count, game.status)
        if table["hears"] and stored != (table["moves"], table["status"]):
            yield f"A second later the server has {stored}, and a table shows {table}"


def clocks_follow(games, tables, abandoned):
    for id, game in games.items():
        if not (game.playing and game.started_at) or id in abandoned:
            continue
        hearing = [table["hears"] for table in tables if table["id"] == id]
        if not hearing and not game.paused_at:
            yield f"The clock of {game} runs, and no screen has it."
        if any(hearing) and game.paused_at and not game.pause_asked:
            yield f"The clock of {game} has stopped, and a screen has it."


def figures(player):
    record, daily = personal.records_of(player)[1, False], personal.daily_streak(player)
    return {
        "win streak": record.win_streak,
        "best win streak": record.best_win_streak,
        "best score": record.best_score or 0,
        "daily streak": daily.current,
        "best daily streak": daily.best,
    }


@contextmanager
def nothing_lowered(player, guest, brought):
    """Around a sign-in. Adds to `brought` the games that are in a win streak of the guest's own."""
    faults, floor = [], figures(player)
    has_own = player.games.filter(kind="random", move_count__gt=0).exists()
    if has_own:
        brought |= set(guest.games.filter(move_count__gt=0).values_list("pk", flat=True))
    for name, figure in figures(guest).items():
        if name != "win streak" or not has_own:
            floor[name] = max(floor[name], figure)
    yield faults
    for name, figure in figures(player).items():
        if figure < floor[name]:
            faults.append(f"Signing in lowered the {name} from {floor[name]} to {figure}.")


def streaks_follow_from_the_games(player, games, brought):
    finished = [game for game in games.values() if game.finished_at and game.move_count]
    streak = 0
    for game in sorted(finished, key=lambda game: game.finished_at):
        if game.kind == "random" and game.first_attempt and game.pk not in brought:
            streak = streak + 1 if game.status == "won" else 0
    begun_in_time = {game.date for game in games.values() if game.date == game.created_at.date()}
    won = begun_in_time & {game.date for game in finished if game.status == "won"}
    in_a_row = 2 if {date + datetime.timedelta(1) for date in won} & won else min(len(won), 1)
    scores = [
        game.score
        for game in finished
        if game.status == "won" and game.suits == 1 and game.kind != "practice"
    ]
    expected = {
        "win streak": streak,
        "best daily streak": in_a_row,
        "best score": max(scores, default=0),
    }
    for name, figure in figures(player).items():
        if figure != expected.get(name, figure):
            yield f"The {name} is {figure}, where the games make it {expected[name]}."


def devices_agree(games, saves):
    for save in saves:
        game = games.get(save["id"])
        if save["waiting"]:
            yield f"This was never sent: {save}"
        elif not save["unborn"] and not (
            game and (save["status"], save["moves"]) == (game.status, game.move_texts())
        ):
            yield f"A device shows another game than the server: {save}"


def rebuilding_changes_nothing(player):
    def derived():
        tables = (player.results, player.records, player.entries)
        rows = (model_to_dict(row, exclude=["id"]) for table in tables for row in table.all())
        return {*map(str, rows), str(figures(player))}

    before = derived()
    rebuilding.rebuild(player.pk)
    if changed := before ^ derived():
        yield f"A rebuild changed {changed}"
