"""Model rows through SQL that is written once, for the few queries behind every move.

The ORM spends several times longer composing such a query than the database spends answering it.
No model signals are sent from here.
"""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.db.models.expressions import Col

if TYPE_CHECKING:
    import psycopg

M = TypeVar("M", bound=Model)


class Statement(threading.local):
    """On PostgreSQL it is prepared, and each thread keeps its cursor with the types it has met."""

    cursor: "psycopg.Cursor[tuple[Any, ...]] | None" = None

    def __init__(self, sql: str) -> None:
        self.sql = sql

    def __call__(self, *values: Any) -> list[tuple[Any, ...]]:
        """The rows that it returns, if any."""
        database = connections[DEFAULT_DB_ALIAS]
        if database.vendor != "postgresql" or database.queries_logged:
            with database.cursor() as cursor:
                cursor.execute(self.sql, values)
                return list(cursor.fetchall()) if cursor.description else []
        if database.connection is None:
            database.ensure_connection()
        with database.wrap_database_errors:
            if self.cursor is None or self.cursor.connection is not database.connection:
                import psycopg  # here, since a site on SQLite may have no libpq

                self.cursor = psycopg.Cursor(database.connection)
            self.cursor.execute(self.sql, values, prepare=True)
            return [] if self.cursor.rownumber is None else self.cursor.fetchall()


def stop_preparing_behind_a_pooler(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Many poolers mix up their clients' statements. A pooler makes up the process id that it
    greets a client with, since no one server process is that client's."""
    if connection.vendor == "postgresql" and settings.PREPARED_SQL == "auto":
        raw = connection.connection
        [process] = raw.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
        if process != raw.info.backend_pid:
            raw.prepare_threshold = None


class Columns(Generic[M]):
    """Some of a model's fields, or all. An instance loads any other when it is first used."""

    def __init__(self, model: type[M], *names: str) -> None:
        self.model = model
        concrete = model._meta.concrete_fields
        self.fields = [field for field in concrete if not names or field.name in names]
        self.attributes = [field.attname for field in self.fields]
        quoted = [f'"{field.column}"' for field in self.fields]
        self.names = ", ".join(quoted)
        self.selected = ", ".join(f"{model._meta.db_table}.{name}" for name in quoted)
        self.assigned = ", ".join(f"{name} = %s" for name in quoted)
        self.places = ", ".join(["%s"] * len(quoted))

    def __len__(self) -> int:
        return len(self.fields)

    def values(self, instance: M) -> list[Any]:
        """As the database takes them."""
        database = connections[DEFAULT_DB_ALIAS]
        return [f.get_db_prep_save(getattr(instance, f.attname), database) for f in self.fields]

    def instance(self, row: Sequence[Any]) -> M:
        """From a row that starts with `selected`."""
        database, values = connections[DEFAULT_DB_ALIAS], list(row[: len(self.fields)])
        for place, column, convert in self._conversions:
            values[place] = convert(values[place], column, database)
        return self.model.from_db(database.alias, self.attributes, values)

    @cached_property
    def _conversions(self) -> list[tuple[int, Col, Callable[[Any, Any, Any], Any]]]:
        database = connections[DEFAULT_DB_ALIAS]
        return [
            (place, column, convert)
            for place, column in enumerate(field.cached_col for field in self.fields)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]


def stored(model: type[Model], name: str, value: Any) -> Any:
    """A field's value as the database takes it."""
    field: Any = model._meta.get_field(name)
    return field.get_db_prep_value(value, connections[DEFAULT_DB_ALIAS])
