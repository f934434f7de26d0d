from typing import Any

from django.db import migrations, models


def mark_games_and_records(apps: Any, schema_editor: Any) -> None:
    """A strike becomes a mark on its game. Every time on a board is worked out again."""
    database = schema_editor.connection.alias
    games = apps.get_model("play", "Game").objects.using(database)
    games.filter(strike__isnull=False).update(struck=True)
    apps.get_model("leaderboards", "DailyStreak").objects.using(database).update(stale=True)


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0004_leagues_and_reactions"),
        ("play", "0004_marks_and_short_days"),
    ]

    operations = [
        migrations.AddField(
            "result", "copied", models.BooleanField(db_default=False, default=False)
        ),
        migrations.RunPython(mark_games_and_records, migrations.RunPython.noop),
    ]
