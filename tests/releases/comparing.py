"""Finding what today's code has lost or changed. Additions are always allowed."""

import datetime
import json
import re
import uuid
from contextlib import suppress
from typing import Any, NamedTuple

from game.play.packing import unpack

GONE = "(gone)"
# They record how a database or a backup was made, and nothing that a user stored.
BOOKKEEPING = ("django_migrations", "sqlite_sequence", "secret_key")
# A rebuild numbers these tables' rows afresh, and nothing refers to their ids.
RENUMBERED = ("leaderboards_result", "leaderboards_record", "leaderboards_entry")
PROSE = ("description", "summary", "title", "operationId", "tags", "example", "examples")
# A hash of an enum's values, which changes when one is added.
PROSE += ("x-spec-enum-id",)


class Difference(NamedTuple):
    place: str
    kept: Any
    today: Any

    def __str__(self):
        return f"{self.place}: was {self.kept!r:.200}, is {self.today!r:.200}"


class Correction(NamedTuple):
    place: str
    """As a failing test prints it. `*` stands for any text."""
    reason: str
    today: Any
    """The right value."""
    times: int = 1
    """How many places it corrects, so that a `*` can't come to hide more."""

    def covers(self, difference):
        pattern = ".*".join(map(re.escape, self.place.split("*")))
        return bool(re.fullmatch(pattern, difference.place)) and self.today == difference.today


def faults(found, corrections):
    """The differences that no correction covers, and the corrections that don't fit."""
    found = list(found)
    for correction in corrections:
        count = sum(map(correction.covers, found))
        if count != correction.times:
            yield f"{correction.place}: the correction fits {count} places, not {correction.times}"
    yield from (str(each) for each in found if not any(it.covers(each) for it in corrections))


def differences(kept, today, place=""):
    if isinstance(kept, dict) and isinstance(today, dict):
        for key, value in kept.items():
            yield from differences(
                value, today.get(key, GONE), f"{place} > {key}" if place else str(key)
            )
    elif isinstance(kept, list) and isinstance(today, list) and kept and isinstance(kept[0], dict):
        yield from differences(dict(enumerate(kept)), dict(enumerate(today)), place)
    elif kept != today:
        yield Difference(place, kept, today)


def sqlite_rows(database):
    names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return _rows(database, names)


def postgres_rows(database):
    names = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return _rows(database, names.fetchall())


def _rows(database, names):
    tables = {}
    for name in sorted(name for (name,) in names if name not in BOOKKEEPING):
        cursor = database.execute(f'SELECT * FROM "{name}"')
        columns = [column[0] for column in cursor.description]
        tables[name] = [dict(zip(columns, map(_plain, row), strict=True)) for row in cursor]
    return tables


def _plain(value):
    """The same for both kinds of database."""
    match value:
        case datetime.datetime():
            return str(value.astimezone(datetime.UTC).replace(tzinfo=None))
        case datetime.date():
            return str(value)
        case uuid.UUID():
            return value.hex
        case str() if value.startswith(("{", "[")):
            with suppress(ValueError):
                return json.loads(value)
    return value


def row_keys(backup):
    """The columns that name a row of each table: a unique set if it has one, or else its id."""
    keys = {}
    for table, rows in sqlite_rows(backup).items():
        keys[table] = ["id"]
        unique = 'SELECT name FROM pragma_index_list(?) WHERE "unique" AND NOT partial'
        for (index,) in backup.execute(f"{unique} ORDER BY origin = 'pk', name", [table]):
            columns = [row[2] for row in backup.execute(f'PRAGMA index_info("{index}")')]
            if all(row.get(column) is not None for row in rows for column in columns):
                keys[table] = columns
    return keys


def unpacked(kept, today):
    """Both with each packed game as rows, but for the columns that only an undo needs."""
    packed = {row["game_id"]: unpack(row["data"]) for row in today["play_packedmoves"]}
    rows = [
        {"game_id": game, "number": number, "text": text, "at": _plain(at)}
        for game, moves in packed.items()
        for number, (text, at) in enumerate(moves, 1)
    ]
    wanted = [
        {column: row[column] for column in rows[0]} if row["game_id"] in packed else row
        for row in kept["play_move"]
    ]
    return kept | {"play_move": wanted}, today | {"play_move": today["play_move"] + rows}


def row_differences(kept, today, keys):
    for table, rows in kept.items():
        if table not in today:
            yield Difference(table, f"{len(rows)} rows", GONE)
            continue
        for row in rows:
            if table in RENUMBERED:
                row = {column: value for column, value in row.items() if column != "id"}
            key = {column: row[column] for column in keys[table]}
            place = f"{table} > " + " ".join(f"{name}={it}" for name, it in key.items())
            # There may be several, where a later release has widened the key.
            namesakes = [other for other in today[table] if key.items() <= other.items()]
            yield from min(
                (list(differences(row, other, place)) for other in namesakes or [GONE]), key=len
            )


def api_promises(description):
    """An OpenAPI description without its prose and the names of its components."""

    def promises(node, sent):
        if isinstance(node, list):
            return [promises(each, sent) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return promises(description["components"]["schemas"][node["$ref"].split("/")[-1]], sent)
        found = {}
        for key, value in node.items():
            if key == "allOf":
                for part in value:
                    found |= promises(part, sent)
            elif key == "properties":
                found[key] = {name: promises(field, sent) for name, field in value.items()}
            elif key == "parameters":
                named = [each for each in value if each["in"] != "path"]
                found[key] = {each["name"]: promises(each, True) for each in named}
            elif key == "enum" or (key == "required" and not sent):
                found[key] = dict.fromkeys(map(str, value), True)
            elif key not in (*PROSE, "security"):
                found[key] = promises(value, sent or key == "requestBody")
        if sent and "properties" in found:
            # One more required field would break a program, so this list may not grow.
            found["required"] = sorted(found.get("required", []))
        return found

    paths = description["paths"].items()
    return {re.sub(r"\{\w+\}", "{}", path): promises(routes, False) for path, routes in paths}
