from collections.abc import Iterable
from typing import Any, TypeVar

from allauth.account.admin import EmailAddress
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group as StaffRole
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from accounts import hooks
from accounts.models import Group, Player
from accounts.services import bots, devices, leaving
from accounts.services.players import set_display_name
from accounts.social.services import groups

Row = TypeVar("Row", bound=Model)

admin.site.site_header = admin.site.site_title = "Spider admin"
# Editing an address would be a way to take an account, through a reset of its password.
admin.site.unregister(EmailAddress)
# So would editing a link to single sign-on, whose provider comes from the settings alone.
admin.site.unregister([SocialAccount, SocialApp, SocialToken])
# To a player and an operator alike, a group is one of friends.
StaffRole._meta.verbose_name, StaffRole._meta.verbose_name_plural = "staff role", "staff roles"


class LockingAdmin(admin.ModelAdmin[Row]):
    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Row | None:
        """A form saves the whole row, which would undo a change or a deletion made meanwhile."""
        found = super().get_object(request, *args, **kwargs)
        if found is None or request.method != "POST":
            return found
        with transaction.atomic():
            rows = self.get_queryset(request).select_for_update(no_key=True)
            return rows.filter(pk=found.pk).first()


@admin.register(Player)
class PlayerAdmin(LockingAdmin[Player], UserAdmin[Player]):
    list_display = (
        "username",
        "display_name",
        "is_guest",
        "is_active",
        "private",
        "date_joined",
        "seen_at",
    )
    list_filter = ("is_guest", "is_active", "private", "bot", "is_staff")
    search_fields = ("username", "display_name", "email")
    ordering = ("-pk",)
    show_full_result_count = False
    actions = ("make_sign_in_link", "close", "reopen", "reset_display_name")
    readonly_fields = (
        "display_name",
        "email",
        "is_guest",
        "is_active",
        "time_zone",
        "date_joined",
        "seen_at",
    )
    fieldsets = (
        (None, {"fields": ("username", "password", "private", "bot", *readonly_fields)}),
        ("Running the site", {"fields": ("is_staff", "is_superuser", "groups")}),
    )

    def get_readonly_fields(
        self, request: HttpRequest, obj: Player | None = None
    ) -> tuple[str, ...]:
        powers = () if request.user.is_superuser else ("is_staff", "is_superuser", "groups")
        return (*self.readonly_fields, *powers)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        words = {"label": "Staff roles", "help_text": "What a member of staff may do here."}
        return super().formfield_for_manytomany(db_field, request, **kwargs | words)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Setting an operator's password would be taking their powers."""
        outranked = obj is not None and obj.is_staff and not request.user.is_superuser
        return not outranked and super().has_change_permission(request, obj)

    @admin.action(description="Make a link that signs a browser in", permissions=["change"])
    def make_sign_in_link(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if not (player.is_active and self.has_change_permission(request, player)):
                self.message_user(request, f"No link for {player}: closed, or staff.", "error")
                continue
            link = request.build_absolute_uri(devices.make_sign_in_link(player))
            self.log_change(request, player, "Made a sign-in link.")
            hours = devices.SIGN_IN_LINK_HOURS
            self.message_user(request, f"For {player.known_as}, once within {hours} hours: {link}")

    @admin.action(description="Close selected accounts", permissions=["change"])
    def close(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        closing = list(players.filter(is_staff=False))
        for player in closing:
            leaving.set_closed(player, True)
            self.log_change(request, player, "Closed.")
        self.message_user(request, f"Closed {len(closing)}. Staff accounts are never closed.")

    @admin.action(description="Reopen selected accounts", permissions=["change"])
    def reopen(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            leaving.set_closed(player, False)
            self.log_change(request, player, "Reopened.")
        self.message_user(request, f"Reopened {len(players)}.")

    @admin.action(description="Reset selected display names", permissions=["change"])
    def reset_display_name(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            set_display_name(player, "")
            self.log_change(request, player, "Reset the display name.")
        self.message_user(request, f"Reset {len(players)}.")

    @transaction.atomic
    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().user_change_password(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # The whole row would undo whatever the player has changed since it was read.
        obj.save(update_fields=set(form.changed_data) - {"groups", "password", "username"})
        if "bot" in form.changed_data:
            bots.mark(obj, obj.bot)
        elif "private" in form.changed_data:
            hooks.visibility_changed(obj.pk)
        if "username" in form.changed_data:  # last, for the reason in `make_an_account_of`
            obj.save(update_fields=["username", "folded_name", "name_skeleton"])

    def get_deleted_objects(self, objs: Iterable[Player], request: HttpRequest) -> Any:
        """The stock page would list every move of every game."""
        listed = [f"{player}, with all their games and records" for player in objs]
        needed = {"staff accounts"} if any(player.is_staff for player in objs) else set()
        return listed, {"players": len(listed)}, needed, []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        leaving.delete_player(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            leaving.delete_player(player)


@admin.register(Group)
class GroupAdmin(LockingAdmin[Group]):
    list_display = ("name", "created_at")
    search_fields = ("name",)
    fields = ("name",)
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_deleted_objects(self, objs: Iterable[Group], request: HttpRequest) -> Any:
        """The stock page would list every reaction and league day."""
        listed = [f"{group}, with its league and reactions" for group in objs]
        return listed, {"groups": len(listed)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        groups.delete(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            groups.delete(group)
