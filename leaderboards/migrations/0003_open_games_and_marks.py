from typing import Any

from django.conf import settings
from django.db import migrations, models


def mark_everyone(apps: Any, schema_editor: Any) -> None:
    """A worker then rebuilds them under the corrected rules, while the site runs."""
    streaks = apps.get_model("leaderboards", "DailyStreak")
    streaks.objects.using(schema_editor.connection.alias).update(stale=True)


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0002_kinds_come_from_the_table"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="dailystreak",
            name="stale",
            field=models.BooleanField(
                db_default=False, default=False, help_text="The records follow an older rule."
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="pure",
            field=models.BooleanField(
                help_text="An unaided first attempt, won with no look undone."
            ),
        ),
        migrations.AddIndex(
            model_name="dailystreak",
            index=models.Index(
                condition=models.Q(("stale", True)), fields=["player"], name="stale_records"
            ),
        ),
        migrations.RunPython(mark_everyone, migrations.RunPython.noop),
    ]
