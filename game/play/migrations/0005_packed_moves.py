import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def untime_negative_games(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """The machine's clock was set back while they were played, so their time isn't known."""
    games = apps.get_model("play", "Game").objects.using(editor.connection.alias)
    games.filter(active_at__lt=models.F("started_at")).update(untimed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_marks_and_short_days"),
    ]

    operations = [
        migrations.CreateModel(
            name="PackedMoves",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("data", models.BinaryField(help_text="See `packing.py`.")),
            ],
        ),
        migrations.AddIndex(
            model_name="move",
            index=models.Index(
                condition=models.Q(("number", 1)), fields=["game"], name="unpacked_games"
            ),
        ),
        migrations.RunPython(untime_negative_games, migrations.RunPython.noop),
    ]
