"""The tables that are empty in a kept release's archive, each with the reason."""

_UNUSED_PARTS_OF_LIBRARIES = {
    "account_emailconfirmation": "A confirmation's link is signed, and not stored.",
    **dict.fromkeys(
        ("auth_group", "auth_group_permissions", "accounts_player_groups"),
        "Operators are superusers, so the site has no use for Django's groups.",
    ),
    "accounts_player_user_permissions": "Nor for single permissions.",
}

USUALLY_EMPTY = _UNUSED_PARTS_OF_LIBRARIES | {
    "socialaccount_socialapp": "The provider comes from the settings.",
    "socialaccount_socialtoken": "The provider's tokens are not kept.",
}
"""For an archive that is not listed below."""

EMPTY_TABLES = {
    "0b0ed3d": _UNUSED_PARTS_OF_LIBRARIES
    | dict.fromkeys(
        ("account_emailaddress", "hints_question", "hints_waypoint"),
        "The archive was made without them. That of 2455fef has rows in the same tables.",
    ),
    "2455fef": _UNUSED_PARTS_OF_LIBRARIES
    | {"leaderboards_leaguechange": "Only an upgrade from 0b0ed3d writes to it."},
}
