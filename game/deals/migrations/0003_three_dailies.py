import django.db.models.deletion
from django.db import migrations, models

import game.deals.models


class Migration(migrations.Migration):
    """The date was the primary key. A copy changes that alike on SQLite and PostgreSQL."""

    dependencies = [("deals", "0002_par_searched")]

    operations = [
        migrations.CreateModel(
            name="DailyBySuits",
            fields=[
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="deals.deal",
                    ),
                ),
                ("date", models.DateField()),
                ("suits", models.PositiveSmallIntegerField(default=2)),
                (
                    "salt",
                    models.CharField(
                        default=game.deals.models.new_salt, editable=False, max_length=32
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dailies",
                "constraints": [
                    models.UniqueConstraint(fields=("date", "suits"), name="one_daily")
                ],
            },
        ),
        migrations.RunSQL(
            "INSERT INTO deals_dailybysuits (deal_id, date, suits, salt) "
            "SELECT deal_id, date, 2, salt FROM deals_daily"
        ),
        migrations.DeleteModel(name="Daily"),
        migrations.RenameModel(old_name="DailyBySuits", new_name="Daily"),
    ]
