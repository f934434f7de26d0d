"""An event's terms, and its two usual shapes. Times are typed in the organiser's zone."""

import datetime
from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.forms import LabelField
from accounts.models import Player
from accounts.social.selectors import group_names
from game.engine.cards import SUIT_COUNTS
from game.events.models import MAX_ROUNDS, Repeat
from game.events.timetable import Plan, daily_rounds
from game.templatetags.figures import suit_count

MINUTE = datetime.timedelta(minutes=1)


class EventForm(forms.Form):
    name = LabelField(label=pgettext_lazy("of an event", "Name"), max_length=60)
    suits = forms.TypedChoiceField(
        label=_("Suits"), coerce=int, choices=lambda: [(n, suit_count(n)) for n in SUIT_COUNTS]
    )
    best_of = forms.IntegerField(
        label=_("Rounds that count"),
        help_text=_("Each entrant's best. Leave it empty for all."),
        min_value=1,
        required=False,
    )
    repeat = forms.ChoiceField(
        label=_("Repeat"), choices=[("", _("Just once")), *Repeat.choices], required=False
    )
    group_id = forms.TypedChoiceField(
        label=_("Group"), coerce=int, empty_value=None, required=False
    )
    undo = forms.BooleanField(label=_("Allow undo"), required=False, initial=True)
    relaxed = forms.BooleanField(label=_("Relaxed: deal onto empty columns"), required=False)
    bots = forms.BooleanField(label=_("Invite bots too"), required=False)

    TIMES: tuple[str, ...] = ()
    """The fields that give the rounds."""

    def __init__(self, organiser: Player, zone: ZoneInfo, data: Any, **initial: Any) -> None:
        self.zone = zone
        now = timezone.localtime(timezone=zone).replace(tzinfo=None)
        super().__init__(data, initial=self.suggestions(now) | initial)
        groups = [("", _("None")), *group_names(organiser).items()]
        self.fields["group_id"].choices = groups  # type: ignore[attr-defined]

    def suggestions(self, now: datetime.datetime) -> dict[str, Any]:
        raise NotImplementedError

    @staticmethod
    def values_for(plan: Plan) -> dict[str, Any]:
        """The values of `TIMES` that come nearest to this plan."""
        raise NotImplementedError

    @staticmethod
    def plan_from(values: Mapping[str, Any], zone: ZoneInfo) -> Plan:
        raise NotImplementedError

    def plan(self) -> Plan:
        return self.plan_from(self.cleaned_data, self.zone)

    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in EventForm.base_fields}


def _check_year(date: datetime.date) -> None:
    if not timezone.now().year - 1 <= date.year <= timezone.now().year + 2:
        raise forms.ValidationError(_("Check the year."))


class LocalTimeField(forms.DateTimeField):
    """As the organiser's clock shows it, with no zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime.datetime | None:
        with timezone.override(datetime.UTC):
            moment: datetime.datetime | None = super().to_python(value)
        return moment and moment.replace(tzinfo=None)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [_check_year]


class EveningForm(EventForm):
    begins = LocalTimeField(label=_("First round opens"), validators=[_check_year])
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    minutes = forms.IntegerField(label=_("Minutes a round"), min_value=1, max_value=24 * 60)
    rest = forms.IntegerField(label=_("Minutes between rounds"), min_value=0, max_value=24 * 60)
    TIMES = ("begins", "rounds", "minutes", "rest")
    field_order = ["name", *TIMES]

    def suggestions(self, now: datetime.datetime) -> dict[str, Any]:
        begins = now.replace(minute=0, second=0, microsecond=0) + 60 * MINUTE
        return {"begins": begins, "rounds": 4, "minutes": 15, "rest": 5, "suits": 1}

    @staticmethod
    def values_for(plan: Plan) -> dict[str, Any]:
        (opens, closes), *later = plan.rounds
        return {
            "begins": opens.replace(second=0, microsecond=0),
            "rounds": len(plan.rounds),
            "minutes": min((closes - opens) // MINUTE, 24 * 60),
            "rest": min((later[0][0] - closes) // MINUTE, 24 * 60) if later else 5,
        }

    @staticmethod
    def plan_from(values: Mapping[str, Any], zone: ZoneInfo) -> Plan:
        length, rest = values["minutes"] * MINUTE, values["rest"] * MINUTE
        openings = [values["begins"] + at * (length + rest) for at in range(values["rounds"])]
        return Plan([(opens, opens + length) for opens in openings], zone)


class MonthForm(EventForm):
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))
    weekends = forms.BooleanField(label=_("Rounds on weekends too"), required=False)
    TIMES = ("first_day", "last_day", "weekends")
    field_order = ["name", *TIMES]

    def suggestions(self, now: datetime.datetime) -> dict[str, Any]:
        first = now.date() + relativedelta(months=1, day=1)
        last = first + relativedelta(day=31)
        return {"first_day": first, "last_day": last, "suits": 2, "best_of": 15}

    @staticmethod
    def values_for(plan: Plan) -> dict[str, Any]:
        first, last = plan.rounds[0][0].date(), plan.rounds[-1][0].date()
        weekends = plan.weekends and len(plan.rounds) > (last - first).days
        return {"first_day": first, "last_day": last, "weekends": weekends}

    @staticmethod
    def plan_from(values: Mapping[str, Any], zone: ZoneInfo) -> Plan:
        rounds = daily_rounds(values["first_day"], values["last_day"], values["weekends"])
        return Plan(rounds, zone, values["weekends"])


def form_for(plan: Plan) -> type[EventForm]:
    """The shape that comes nearest. A program may have made rounds that fit neither."""
    is_daily = all(closes - opens >= 23 * 60 * MINUTE for opens, closes in plan.rounds)
    return MonthForm if is_daily else EveningForm
