import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_ways_back"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="former_ids",
            field=models.JSONField(
                blank=True,
                db_default=[],
                default=list,
                help_text="Of the guests merged into this player.",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="zone_known",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A browser or the player has named the zone.",
            ),
        ),
        migrations.AlterField(
            model_name="devicelink",
            name="stage",
            field=models.CharField(
                choices=[
                    ("shown", "Shown"),
                    ("asked", "Asked"),
                    ("allowed", "Allowed"),
                    ("refused", "Refused"),
                    ("joined", "Joined"),
                    ("dropped", "Dropped"),
                ],
                default="shown",
                max_length=7,
            ),
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("asked", "Asked"),
                            ("confirmed", "Confirmed"),
                            ("accepted", "Accepted"),
                            ("refused", "Refused"),
                        ],
                        default="asked",
                        max_length=9,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "guest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.membership",
                    ),
                ),
                (
                    "newcomer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claim",
                        to="accounts.membership",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Passkey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "credential_id",
                    models.CharField(help_text="In base64url.", max_length=1364, unique=True),
                ),
                ("public_key", models.TextField(help_text="In base64url.")),
                ("sign_count", models.PositiveBigIntegerField()),
                (
                    "agent",
                    models.JSONField(
                        default=list, help_text="The browser and system that made it."
                    ),
                ),
                (
                    "added_by_password",
                    models.BooleanField(help_text="If so, a new password removes it."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("used_at", models.DateTimeField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passkeys",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
