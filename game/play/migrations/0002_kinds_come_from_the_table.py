from django.db import migrations, models

import game.play.kinds


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(choices=game.play.kinds.kind_choices, max_length=9),
        )
    ]
