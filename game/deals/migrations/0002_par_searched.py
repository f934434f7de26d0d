from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("deals", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="par_searched",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="An idle worker has looked for a shorter line.",
            ),
        ),
    ]
