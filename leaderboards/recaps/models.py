from django.db import models

from accounts.models import Group, Membership, new_invite_key


class RecapLink(models.Model):
    """It opens one week's recap to anyone. It ends when its maker leaves the group."""

    key = models.CharField(max_length=20, unique=True, default=new_invite_key)
    group = models.ForeignKey(Group, models.CASCADE, related_name="recap_links", db_index=False)
    monday = models.DateField()
    maker = models.ForeignKey(Membership, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "monday"], name="one_recap_link")]

    def __str__(self) -> str:
        return f"the week of {self.monday} in group {self.group_id}"
