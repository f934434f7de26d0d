from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def note_the_change(apps: Any, schema_editor: Any) -> None:
    """The league's earlier months, if the site has any, keep the rule they were played under."""
    alias = schema_editor.connection.alias
    if apps.get_model("leaderboards", "Result").objects.using(alias).exists():
        month = timezone.now().date().replace(day=1)
        apps.get_model("leaderboards", "LeagueChange").objects.using(alias).create(month=month)
    # A worker then fills in each result's `face_down`.
    apps.get_model("leaderboards", "DailyStreak").objects.using(alias).update(stale=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_display_names"),
        ("leaderboards", "0003_open_games_and_marks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LeagueChange",
            fields=[
                ("month", models.DateField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="result",
            name="face_down",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.CreateModel(
            name="LeagueSuits",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField()),
                ("suits", models.PositiveSmallIntegerField()),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.group",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "league suits",
                "constraints": [
                    models.UniqueConstraint(fields=("group", "since"), name="one_league_suits")
                ],
            },
        ),
        migrations.CreateModel(
            name="Reaction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("suits", models.PositiveSmallIntegerField()),
                (
                    "emoji",
                    models.CharField(
                        choices=[
                            ("clap", "👏"),
                            ("party", "🎉"),
                            ("wow", "😮"),
                            ("strong", "💪"),
                            ("heart", "❤️"),
                        ],
                        max_length=6,
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reactions_received",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reactions_sent",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("group", "date", "suits", "player", "sender"), name="one_reaction"
                    )
                ],
            },
        ),
        migrations.RunPython(note_the_change, migrations.RunPython.noop),
    ]
