from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0005_one_time"),
        ("groups", "0002_months_of_earlier_releases"),
    ]

    operations = [migrations.DeleteModel("LeagueChange"), migrations.DeleteModel("LeagueSuits")]
