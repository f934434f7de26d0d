from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def mark_records(apps: Any, schema_editor: Any) -> None:
    """The workers then rebuild each player's, which fills the new columns and the milestones."""
    streaks = apps.get_model("leaderboards", "DailyStreak").objects
    streaks.using(schema_editor.connection.alias).update(stale=True)


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0006_no_league_terms"),
        ("play", "0005_packed_moves"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Milestone",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=16)),
                ("done", models.PositiveSmallIntegerField(default=0)),
                (
                    "game_id",
                    models.UUIDField(blank=True, help_text="The win that reached it.", null=True),
                ),
                ("reached_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.AddField(
            model_name="record",
            name="no_undo_best_score",
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="record",
            name="no_undo_best_seconds",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="record",
            name="no_undo_best_streak",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="record",
            name="no_undo_finished",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="record",
            name="no_undo_streak",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="record",
            name="no_undo_won",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="record",
            name="unaided_finished",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="record",
            name="unaided_won",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="undo",
            field=models.BooleanField(db_default=True, default=True, help_text="It was allowed."),
        ),
        migrations.AddField(
            model_name="result",
            name="was_at_par",
            field=models.BooleanField(
                db_default=False,
                default=False,
                editable=False,
                help_text="Narrows the search for a win at par. Par may have fallen since.",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["player", "suits", "relaxed", "finished_at", "id"], name="result_latest"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("undo", False)),
                fields=["player", "suits", "relaxed", "finished_at", "id"],
                name="result_no_undo",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("was_at_par", True)),
                fields=["player", "finished_at", "id"],
                name="result_at_par",
            ),
        ),
        migrations.AddField(
            model_name="milestone",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="milestones",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="milestone",
            constraint=models.UniqueConstraint(fields=("player", "name"), name="one_milestone"),
        ),
        migrations.RunPython(mark_records, migrations.RunPython.noop),
    ]
