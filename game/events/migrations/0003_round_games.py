from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("events", "0002_bots")]

    # Only the code's names change.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Attempt", "RoundGame"),
                migrations.AlterModelTable("roundgame", "events_attempt"),
                migrations.RenameField("roundgame", "mark", "progress"),
                migrations.AlterField(
                    "roundgame",
                    "progress",
                    models.JSONField(
                        blank=True, db_column="mark", help_text="Once it has ended.", null=True
                    ),
                ),
            ]
        )
    ]
