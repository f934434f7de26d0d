"""Results, strikes and deals, for operators. They can be read and ruled on, but not edited."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import AnonymousUser
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.authentication import player_of
from game.contests.secrecy import may_watch
from game.deals.models import Daily, Deal
from game.play.models import Game
from leaderboards.models import Result, Strike
from leaderboards.services import rebuilding


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        """Only with their player: the admin asks this of every row that a deletion reaches."""
        page = request.resolver_match and request.resolver_match.url_name
        return (page or "").startswith("accounts_player_")


@admin.register(Result)
class ResultAdmin(ReadOnlyAdmin):
    list_display = [
        "finished_at",
        "player",
        "player__display_name",
        "kind",
        "suits",
        "score",
        "pace",
        "marks",
        "replay",
    ]
    list_filter = ["too_fast", "copied", "struck", "ranked", "kind"]
    list_select_related = ["player", "game__deal", "game__player"]
    search_fields = ["player__username", "player__display_name"]
    ordering = ["-id"]
    actions = ["strike", "restore", "clear_copied"]

    @admin.display(description="Seconds a move")
    def pace(self, result: Result) -> str | None:
        return None if result.wall_seconds is None else f"{result.wall_seconds / result.moves:.2f}"

    def marks(self, result: Result) -> str:
        marked = {
            "Too fast": result.too_fast,
            "Copied": result.copied,
            "Struck": result.struck,
            "Ranked": result.ranked,
        }
        return ", ".join(mark for mark, applies in marked.items() if applies)

    def replay(self, result: Result) -> str:
        if not may_watch(AnonymousUser(), result.game):
            return "Not open to others"
        return format_html('<a href="{}">Watch</a>', reverse("review", args=[result.game_id]))

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("leaderboards.add_strike")

    @admin.action(description="Strike the selected wins", permissions=["strike"])
    def strike(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        strike = partial(rebuilding.set_struck, struck=True, operator=player_of(request))
        self._rule(request, results.filter(won=True), "Struck", strike)

    @admin.action(description="Restore the selected struck wins", permissions=["strike"])
    def restore(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        restore = partial(rebuilding.set_struck, struck=False, operator=player_of(request))
        self._rule(request, results.filter(struck=True), "Restored", restore)

    @admin.action(description="Rank the selected copied wins after all", permissions=["strike"])
    def clear_copied(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._rule(request, results.filter(copied=True), "Cleared", rebuilding.clear_copied)

    def _rule(
        self,
        request: HttpRequest,
        results: QuerySet[Result],
        ruling: str,
        apply: Callable[[Game], None],
    ) -> None:
        chosen = list(results)
        for result in chosen:
            apply(result.game)
            self.log_change(request, result, ruling)
        self.message_user(request, f"{ruling}: {len(chosen)}.")


@admin.register(Strike)
class StrikeAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "game__player", "game__player__display_name", "game", "operator"]
    list_select_related = ["game__player", "operator"]
    ordering = ["-created_at"]


@admin.register(Deal)
class DealAdmin(ReadOnlyAdmin):
    """Operators play too, so no page shows a deal's cards or its solution."""

    list_display = ["id", "suits", "number", "par", "grade", "secret", "in_pool", "created_at"]
    fields = ["suits", "number", "par", "grade", "secret", "in_pool", "created_at"]
    list_filter = ["in_pool", "secret", "grade"]


@admin.register(Daily)
class DailyAdmin(ReadOnlyAdmin):
    list_display = ["date", "suits", "deal__par", "closed", "commitment", "results"]
    fields = ["date", "suits", "deal", "closed", "commitment", "results"]
    list_select_related = ["deal"]
    ordering = ["-date"]

    def results(self, daily: Daily) -> str:
        return format_html(
            '<a href="{}?date={}&amp;suits={}">Results</a>',
            reverse("admin:leaderboards_result_changelist"),
            daily.date,
            daily.suits,
        )
