"""Model rows through SQL that is written once, for the few queries behind every move.

The ORM spends several times longer composing such a query than the database spends answering it.
Everything else uses the ORM. No model signals are sent from here.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model
from django.db.models.expressions import Col

M = TypeVar("M", bound=Model)


def fetch(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with _cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


class Rows(Generic[M]):
    """Reads and writes one model. The fields named in `deferred` are loaded only when used."""

    def __init__(self, model: type[M], deferred: Sequence[str] = ()) -> None:
        self.model = model
        self.table = model._meta.db_table
        self.fields = [field for field in model._meta.concrete_fields if field.name not in deferred]
        self.attributes = [field.attname for field in self.fields]
        self.columns = ", ".join(f'{self.table}."{field.column}"' for field in self.fields)

    def prepared(self, name: str, value: Any) -> Any:
        """A field's value as the database takes it."""
        field: Any = self.model._meta.get_field(name)
        return field.get_db_prep_value(value, connections[DEFAULT_DB_ALIAS])

    def instance(self, row: Sequence[Any]) -> M:
        """From a row that starts with `columns`."""
        connection, values = connections[DEFAULT_DB_ALIAS], list(row[: len(self.fields)])
        for place, column, convert in self._conversions:
            values[place] = convert(values[place], column, connection)
        return self.model.from_db(connection.alias, self.attributes, values)

    @cached_property
    def _conversions(self) -> list[tuple[int, Col, Callable[[Any, Any, Any], Any]]]:
        connection = connections[DEFAULT_DB_ALIAS]
        return [
            (place, column, convert)
            for place, column in enumerate(field.cached_col for field in self.fields)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]

    def insert(self, instances: Sequence[M]) -> None:
        """For a model whose instances bring their own keys."""
        names = ", ".join(f'"{field.column}"' for field in self.fields)
        sql = f"INSERT INTO {self.table} ({names}) VALUES ({', '.join(['%s'] * len(self.fields))})"
        rows = [_values(instance, self.fields) for instance in instances]
        with _cursor() as cursor:
            if len(rows) == 1:  # executemany would set up a pipeline for it
                cursor.execute(sql, rows[0])
            else:
                cursor.executemany(sql, rows)

    def update(self, instance: M, names: Sequence[str]) -> None:
        fields = [field for field in self.fields if field.name in names]
        key = self.model._meta.pk
        changes = ", ".join(f'"{field.column}" = %s' for field in fields)
        sql = f'UPDATE {self.table} SET {changes} WHERE "{key.column}" = %s'
        with _cursor() as cursor:
            cursor.execute(sql, _values(instance, [*fields, key]))


def _cursor() -> CursorWrapper:
    """On PostgreSQL, one that prepares its statements. Django's own never does."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql" or connection.queries_logged:
        return connection.cursor()
    connection.ensure_connection()
    with connection.wrap_database_errors:
        return connection.make_cursor(psycopg.Cursor(connection.connection))  # type: ignore[arg-type]


def _values(instance: Model, fields: "Sequence[Field[Any, Any]]") -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [f.get_db_prep_save(getattr(instance, f.attname), connection) for f in fields]
