"""What the test asks of PostgreSQL itself."""

from django.db import connection


def sql(query, *values):
    with connection.cursor() as cursor:
        cursor.execute(query, values or None)
        return cursor.fetchall() if cursor.description else None


def value(query, *values):
    return sql(query, *values)[0][0]


class Snapshot:
    """Every row as it is now, kept in temporary tables."""

    def __init__(self):
        self.tables = connection.introspection.table_names()
        sql(";".join(f"CREATE TEMP TABLE kept_{name} AS TABLE {name}" for name in self.tables))
        self.columns = dict(
            sql(
                "SELECT table_name, string_agg(quote_ident(column_name), ', ') "
                "FROM information_schema.columns "
                "WHERE table_schema = 'public' AND is_generated = 'NEVER' GROUP BY 1"
            )
        )
        self.owned = {
            name for name, columns in self.columns.items() if "player_id" in columns.split(", ")
        }

    def players_changed(self, tables):
        """The ids of the players who own a row, in these tables, that is not as it was."""
        owners = {name: "player_id" for name in tables if name in self.owned}
        owners |= {"accounts_player": "id"}
        queries = (
            f"(SELECT {owner}, t::text FROM {one} t EXCEPT SELECT {owner}, t::text FROM {other} t)"
            for name, owner in owners.items()
            for one, other in ((name, f"kept_{name}"), (f"kept_{name}", name))
        )
        return {owner for owner, _ in sql(" UNION ALL ".join(queries))}

    def restore(self, tables):
        steps = [
            f"DELETE FROM {name}; INSERT INTO {name} ({columns}) SELECT {columns} FROM kept_{name}"
            for name, columns in self.columns.items()
            if name in tables
        ]
        # As a replica it checks no foreign key, so the tables may come in any order.
        sql(";".join(["SET LOCAL session_replication_role = replica", *steps]))

    def drop(self):
        sql("DISCARD TEMP")


def someone_waits_for_a_lock():
    return value(
        "SELECT count(*) > 0 FROM pg_stat_activity "
        "WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )


def deadlocks_so_far():
    """A connection's count is sure to be in this only once it has closed."""
    return value("SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()")
