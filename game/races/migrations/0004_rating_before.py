from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0003_presence_and_removals"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="rating_before",
            field=models.JSONField(
                blank=True,
                help_text="Its mu and sigma, so that the match can be rated again.",
                null=True,
            ),
        ),
    ]
