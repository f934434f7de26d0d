import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_open_games_and_marks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="game",
            name="pauses",
        ),
        migrations.AddField(
            model_name="game",
            name="copied",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A daily won along a line that was known.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="struck",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A win that an operator has ruled a loss.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="pause_asked",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its last pause was asked for, not an absence.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="screen",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="See `watchers.py`.", max_length=17
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="late",
            field=models.BooleanField(
                default=False, help_text="A daily first moved in after its date."
            ),
        ),
        migrations.CreateModel(
            name="ShortDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                (
                    "ends_at",
                    models.DateTimeField(
                        help_text="When it would have. Its dailies count until then."
                    ),
                ),
                ("skipped", models.BooleanField(default=False, help_text="It breaks no streak.")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="short_days",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "date"), name="short_day_once")
                ],
            },
        ),
    ]
