from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_sessions_know_their_player"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="display_name",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="What friends, groups and rivals see.",
                max_length=40,
            ),
        ),
    ]
