"""The two usual shapes of an event. Times are typed in the organiser's zone."""

import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.forms import LabelField
from accounts.models import Player
from accounts.social.selectors import group_names
from game.engine.cards import SUIT_COUNTS
from game.events.models import MAX_ROUNDS, Repeat
from game.events.timetable import DAY, Times, daily_rounds
from game.templatetags.figures import suit_count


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

    def __init__(self, organiser: Player, data: Any) -> None:
        self.zone = ZoneInfo(organiser.time_zone)
        super().__init__(data, initial=self.suggestions(timezone.localtime(timezone=self.zone)))
        groups = [("", _("None")), *group_names(organiser).items()]
        self.fields["group_id"].choices = groups  # type: ignore[attr-defined]

    def suggestions(self, now: datetime.datetime) -> dict[str, Any]:
        raise NotImplementedError

    def times(self) -> list[Times]:
        raise NotImplementedError

    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in EventForm.base_fields}


class EveningForm(EventForm):
    begins = forms.DateTimeField(
        label=_("First round opens"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    minutes = forms.IntegerField(label=_("Minutes a round"), min_value=1, max_value=24 * 60)
    rest = forms.IntegerField(label=_("Minutes between rounds"), min_value=0, max_value=24 * 60)
    field_order = ["name", "begins", "rounds", "minutes", "rest"]

    def suggestions(self, now: datetime.datetime) -> dict[str, Any]:
        begins = now.replace(minute=0, tzinfo=None) + datetime.timedelta(hours=1)
        return {"begins": begins, "rounds": 4, "minutes": 15, "rest": 5, "suits": 1}

    def clean_begins(self) -> datetime.datetime:
        begins: datetime.datetime = self.cleaned_data["begins"]
        if not timezone.now().year - 1 <= begins.year <= timezone.now().year + 2:
            raise forms.ValidationError(_("Check the year."))
        return begins

    def times(self) -> list[Times]:
        # In UTC, so that a round is as long when the clocks change during it.
        begins = self.cleaned_data["begins"].astimezone(datetime.UTC)
        length, rest = (
            datetime.timedelta(minutes=self.cleaned_data[key]) for key in ("minutes", "rest")
        )
        openings = [begins + at * (length + rest) for at in range(self.cleaned_data["rounds"])]
        return [(opens_at, opens_at + length) for opens_at in openings]


class MonthForm(EventForm):
    first_day = forms.DateField(
        label=_("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    last_day = forms.DateField(
        label=_("Last day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    weekends = forms.BooleanField(label=_("Rounds on weekends too"), required=False)
    field_order = ["name", "first_day", "last_day", "weekends"]

    def suggestions(self, now: datetime.datetime) -> dict[str, Any]:
        first = (now.date().replace(day=1) + 31 * DAY).replace(day=1)
        last = (first + 31 * DAY).replace(day=1) - DAY
        return {"first_day": first, "last_day": last, "suits": 2, "best_of": 15}

    def times(self) -> list[Times]:
        last = min(self.cleaned_data["last_day"], datetime.date(2999, 1, 1))
        first, weekends = self.cleaned_data["first_day"], self.cleaned_data["weekends"]
        return daily_rounds(first, last, weekends, self.zone)
