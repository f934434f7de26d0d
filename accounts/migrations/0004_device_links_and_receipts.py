import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_display_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "request",
                    models.CharField(
                        help_text="A digest of it.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "sender",
                    models.CharField(
                        db_index=True, help_text="A digest of its cookies.", max_length=64
                    ),
                ),
                (
                    "sender_after",
                    models.CharField(help_text="The same, as the answer left them.", max_length=64),
                ),
                (
                    "answer",
                    models.TextField(
                        help_text="Encrypted, or empty while the request is carried out."
                    ),
                ),
                ("redirects", models.BooleanField(default=False)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.AlterField(
            model_name="session",
            name="player_id",
            field=models.BigIntegerField(blank=True, db_index=True, null=True),
        ),
        migrations.CreateModel(
            name="DeviceLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(help_text="Of the code.", max_length=64, unique=True)),
                (
                    "shown_on",
                    models.CharField(help_text="The id of the first device.", max_length=64),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("shown", "Shown"),
                            ("asked", "Asked"),
                            ("allowed", "Allowed"),
                            ("refused", "Refused"),
                            ("joined", "Joined"),
                        ],
                        default="shown",
                        max_length=7,
                    ),
                ),
                (
                    "asker",
                    models.JSONField(
                        default=list, help_text="The second device's browser and system."
                    ),
                ),
                (
                    "check_number",
                    models.PositiveSmallIntegerField(help_text="Both devices show it."),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="device_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
