from django.contrib.auth.models import User
from django.db import models


class Counter(models.Model):
    owner = models.ForeignKey(User, models.CASCADE)
    count = models.IntegerField(default=0)

    def __str__(self) -> str:
        return str(self.count)


class Entry(models.Model):
    counter = models.ForeignKey(Counter, models.CASCADE)
    text = models.CharField(max_length=8)

    def __str__(self) -> str:
        return self.text
