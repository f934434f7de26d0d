import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0005_packed_moves"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.PositiveIntegerField(help_text="Moves played before it.")),
                (
                    "cost",
                    models.FloatField(help_text="How much of the chance of winning it gave up."),
                ),
                ("decision", models.JSONField(help_text="As the review judged it.")),
                ("due_at", models.DateTimeField(help_text="Null once it is learnt.", null=True)),
                (
                    "missed",
                    models.BooleanField(default=False, help_text="In practice, at any time."),
                ),
                ("solves_left", models.PositiveSmallIntegerField(default=1)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "at"), name="one_mistake")],
            },
        ),
    ]
