"""Queries that are written with the ORM, but composed only once.

The ORM takes longer to compose a short query than the database takes to answer it, and a board's
page has a dozen.
"""

import datetime
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, DateField, Expression, JSONField, QuerySet, TextField

from spider_site.lib.prepared_sql import Statement

Arguments = ParamSpec("Arguments")
Rows = QuerySet[Any, Any]

_FIELDS: dict[type, Any] = {
    int: BigIntegerField,
    str: TextField,
    datetime.date: DateField,
    list: JSONField,
}
# One parameter holds the whole list, so that the SQL is the same for any length.
_IDS = {
    "postgresql": "(SELECT value::bigint FROM jsonb_array_elements(%s))",
    "sqlite": "(SELECT value FROM json_each(%s))",
}


def compiled(query: Callable[Arguments, Rows]) -> Callable[Arguments, list[tuple[Any, ...]]]:
    """For a function that returns a `values_list`, to return its rows instead.

    The function runs once, with stand-ins, so it may only hand its arguments to filters. They are
    positional, and each is always an integer, a string, a date, or a list of ids for `__in`.
    """
    plan: _Plan | None = None

    @wraps(query)
    def run(*values: Any) -> list[Any]:
        nonlocal plan
        plan = plan or _Plan(query, values)
        return plan.rows(values)

    return run  # type: ignore[return-value]


class _StandIn(Expression):
    def __init__(self, place: int, example: Any) -> None:
        super().__init__(_FIELDS[type(example)]())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        is_list = isinstance(self.output_field, JSONField)
        return _IDS[connection.vendor] if is_list else "%s", [self]


class _Plan:
    def __init__(self, query: Callable[..., Rows], examples: Sequence[Any]) -> None:
        queryset = query(*(_StandIn(*each) for each in enumerate(examples)))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, self.parameters = compiler.as_sql()
        self.statement = Statement(sql)
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])

    def rows(self, values: Sequence[Any]) -> list[tuple[Any, ...]]:
        database = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.output_field.get_db_prep_value(values[each.place], database)
            if isinstance(each, _StandIn)
            else each
            for each in self.parameters
        ]
        rows = [list(row) for row in self.statement(*parameters)]
        for place, (converters, column) in self.converters.items():
            for convert in converters:
                for row in rows:
                    row[place] = convert(row[place], column, database)
        return [tuple(row) for row in rows]
