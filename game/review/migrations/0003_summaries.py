import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

QUEUE_FINISHED_GAMES = """
    INSERT INTO review_summary (game_id, finished_at)
    SELECT game.id, game.finished_at
    FROM play_game game JOIN accounts_player player ON player.id = game.player_id
    WHERE game.finished_at IS NOT NULL AND game.move_count > 0 AND game.kind <> 'practice'
        AND (game.status = 'won' OR NOT game.apart) AND NOT player.bot
"""


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_bots"),
        ("play", "0005_packed_moves"),
        ("review", "0002_judgement"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                (
                    "finished_at",
                    models.DateTimeField(help_text="The game's. The latest is reviewed first."),
                ),
                (
                    "tries_left",
                    models.PositiveSmallIntegerField(
                        db_default=3, default=3, help_text="0 once done."
                    ),
                ),
                (
                    "accuracy",
                    models.FloatField(help_text="Null also if every move was undone.", null=True),
                ),
                (
                    "costs",
                    models.JSONField(
                        help_text="Points of chance, for each kind of fault.", null=True
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "summaries",
            },
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(
                    ("analysis__isnull", True), ("judgement__isnull", True), _connector="OR"
                ),
                fields=["sent_at"],
                name="unfinished_reviews",
            ),
        ),
        migrations.AddIndex(
            model_name="summary",
            index=models.Index(
                condition=models.Q(("tries_left__gt", 0)),
                fields=["finished_at"],
                name="to_be_reviewed",
            ),
        ),
        migrations.RunSQL(QUEUE_FINISHED_GAMES, migrations.RunSQL.noop),
    ]
