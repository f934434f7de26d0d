from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0002_par_searched"),
        ("play", "0002_kinds_come_from_the_table"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="one_open_game",
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="one_open_daily",
        ),
        migrations.AddField(
            model_name="game",
            name="apart",
            field=models.BooleanField(
                db_default=False, default=False, help_text="A line that its own game couldn't take."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="clock_at_move",
            field=models.FloatField(blank=True, help_text="At the last move.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="given_moves",
            field=models.PositiveIntegerField(
                db_default=0, default=0, help_text="How many it began with."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="guest_id",
            field=models.BigIntegerField(
                blank=True,
                help_text="The guest who brought it, if to a win streak of their own.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="held_moves",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="That line, until it may be played.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="pauses",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="undo",
            field=models.BooleanField(
                db_default=True, default=True, help_text="Moves may be taken back."
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "playing")),
                fields=["player", "date"],
                name="open_games",
            ),
        ),
    ]
