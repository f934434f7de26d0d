from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_bots")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Receipt", "IdempotencyRecord"),
                migrations.AlterModelTable("IdempotencyRecord", "accounts_receipt"),
            ]
        ),
        migrations.AddField(
            model_name="player",
            name="invitation",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The path of the link that let them into a site that is by invitation.",
                max_length=200,
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_active", False)),
                fields=["invitation"],
                name="closed_players",
            ),
        ),
    ]
