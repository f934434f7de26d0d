from typing import Any

from django.db import migrations, models
from django.db.models import Exists, OuterRef


def copy_terms(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    challenges = apps.get_model("challenges", "Challenge").objects.using(database)
    challenges.filter(game__undo=False).update(undo=False)
    challenges.filter(game__first_attempt=False).update(first_attempt=False)
    challenges.filter(game__struck=True).update(struck=True)
    replies = apps.get_model("challenges", "Reply").objects.using(database)
    earlier = apps.get_model("play", "Game").objects.filter(
        player=OuterRef("player"),
        deal=OuterRef("game__deal"),
        started_at__lt=OuterRef("game__created_at"),
    )
    replies.filter(pk__in=replies.filter(Exists(earlier)).values("pk")).update(first_attempt=False)
    # A struck win is a loss, on either side.
    decided = replies.exclude(outcome="")
    decided.filter(game__struck=True).update(outcome="lost")
    decided.filter(challenge__struck=True).update(outcome="won")
    decided.filter(challenge__struck=True, game__struck=True).update(outcome="drawn")


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial"), ("leaderboards", "0005_one_time")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Attempt", "Reply"),
                migrations.AlterModelTable("reply", "challenges_attempt"),
                migrations.AlterModelOptions("reply", {"verbose_name_plural": "replies"}),
            ]
        ),
        migrations.AddField("challenge", "undo", models.BooleanField(default=True)),
        migrations.AddField("challenge", "first_attempt", models.BooleanField(default=True)),
        migrations.AddField("challenge", "struck", models.BooleanField(default=False)),
        migrations.AddField(
            "reply",
            "first_attempt",
            models.BooleanField(default=True, help_text="The deal was new to the player."),
        ),
        migrations.RunPython(copy_terms, migrations.RunPython.noop),
    ]
