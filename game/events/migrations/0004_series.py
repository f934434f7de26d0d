"""Repeats become series, and what earlier rules stored wrongly is put right."""

import datetime
import uuid
from collections import defaultdict
from typing import Any
from zoneinfo import ZoneInfo

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

Times = tuple[datetime.datetime, datetime.datetime]

DAY = datetime.timedelta(days=1)
TERMS = ("name", "organiser_id", "group_id", "suits", "relaxed", "undo", "bots", "best_of")
HALF_A_PERIOD = {"weekly": 3.5 * DAY, "monthly": 14 * DAY}


def upgrade(apps: Any, schema_editor: Any) -> None:
    events, rounds, entrants, series = (
        apps.get_model("events", name).objects.using(schema_editor.connection.alias)
        for name in ("Event", "Round", "Entrant", "Series")
    )
    # A round could open in the year 1, which no page can show. Nobody played before it was made.
    ancient = rounds.filter(opens_at__lt=models.F("event__created_at") - 400 * DAY)
    for pk, made_at in list(ancient.values_list("pk", "event__created_at")):
        rounds.filter(pk=pk).update(opens_at=made_at)

    for chain in _chains(events):
        _make_series(series, chain)

    placed = entrants.filter(place__isnull=False)
    alone = placed.values("event").annotate(count=models.Count("pk")).filter(count=1)
    placed.filter(event__in=[row["event"] for row in alone]).update(place=None)
    # A struck win counted. The sweep winds these up again.
    events.filter(rounds__attempts__game__struck=True).update(wound_up=False)
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints()


def _chains(events: Any) -> list[list[Any]]:
    """Nothing linked the repeats: each was a copy, made once the one before had been played."""
    chains = []
    awaiting_a_copy: defaultdict[object, list[list[Any]]] = defaultdict(list)
    for event in events.order_by("created_at"):
        if not (event.repeat or event.cancelled):  # cancelling cleared `repeat`
            continue
        event.times = list(event.rounds.order_by("number").values_list("opens_at", "closes_at"))
        alike = awaiting_a_copy[tuple(getattr(event, name) for name in TERMS)]
        earlier = [
            chain
            for chain in alike
            if chain[-1].times[-1][1] <= event.created_at and event.repeat in ("", chain[0].repeat)
        ]
        if earlier:
            chain = max(earlier, key=lambda chain: chain[-1].times[-1][1])
            alike.remove(chain)
            chain.append(event)
        elif event.repeat and event.times:
            chains.append(chain := [event])
        else:
            continue
        if event.repeat and event.entrants.filter(place__isnull=False).exists():
            alike.append(chain)
    return chains


def _make_series(all_series: Any, chain: list[Any]) -> None:
    """The first event is nearest to what was planned, since the copies drifted."""
    first, last = chain[0], chain[-1]
    zone = first.organiser.time_zone if first.organiser else "UTC"
    series = all_series.create(
        **{name: getattr(first, name) for name in TERMS},
        repeat=first.repeat,
        time_zone=zone,
        first_rounds=[[str(each) for each in pair] for pair in _planned(first.times, zone)],
        made_until=(last.times or first.times)[0][0] + HALF_A_PERIOD[first.repeat],
        ended=last.wound_up or not last.repeat,
        created_at=first.created_at,
    )
    for number, event in enumerate(chain, 1):
        event.series, event.number = series, number
        event.save(update_fields=["series", "number"])


def _planned(times: list[Times], zone: str) -> list[Times]:
    """Local times. Daily rounds that were opened early or extended go back to midnight."""

    def local(moment: datetime.datetime) -> datetime.datetime:
        return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None, second=0, microsecond=0)

    def midnight(moment: datetime.datetime) -> datetime.datetime:
        return moment.replace(hour=0, minute=0)

    rounds = [(local(opens), local(closes)) for opens, closes in times]
    whole_days = sum(closes - DAY == opens == midnight(opens) for opens, closes in rounds)
    if 2 * whole_days >= len(rounds):
        ends = sorted({midnight(closes) for _, closes in rounds})
        return [(end - DAY, end) for end in ends]
    minute = datetime.timedelta(minutes=1)
    return [(opens, max(closes, opens + minute)) for opens, closes in rounds]


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_round_games"),
        ("leaderboards", "0005_one_time"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="cancelled_rounds",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="The times of those that never opened, for calendars.",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="number",
            field=models.PositiveIntegerField(default=1, help_text="In its series."),
        ),
        migrations.AddField(
            model_name="event",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="It rises when the times change."
            ),
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("suits", models.PositiveSmallIntegerField()),
                ("relaxed", models.BooleanField(default=False)),
                ("undo", models.BooleanField(default=True)),
                ("bots", models.BooleanField(default=False, help_text="They may enter.")),
                (
                    "best_of",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Empty for all.", null=True
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="It rises when the times change."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "repeat",
                    models.CharField(
                        choices=[("weekly", "Every week"), ("monthly", "Every month")], max_length=7
                    ),
                ),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "first_rounds",
                    models.JSONField(help_text="When each opens and closes, in local times."),
                ),
                ("weekends", models.BooleanField(default=True)),
                (
                    "made_until",
                    models.DateTimeField(
                        help_text="The next event is the first to open after this."
                    ),
                ),
                ("ended", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="series",
                        to="accounts.group",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="series",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="event",
            name="series",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="events.series",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("series", "number"), name="made_once"),
        ),
        migrations.RunPython(upgrade, migrations.RunPython.noop),
        migrations.RemoveField(model_name="event", name="repeat"),
    ]
