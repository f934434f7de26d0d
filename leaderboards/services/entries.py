"""Putting a player on the boards, and taking them off. The caller holds their records' lock."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from leaderboards.boards import tallies
from leaderboards.boards.keys import stored_name
from leaderboards.models import Entry

Place = tuple[str, bool]
Change = tuple[Entry | None, Entry | None]
"""What the player has in a place, and what they should have."""

_FACTS = [field.attname for field in Entry._meta.concrete_fields if not field.primary_key]


def improve(player_id: int, claims: Iterable[Entry]) -> None:
    """Stores each claim that beats what the player has on its board."""
    best = _best(player_id, claims)
    held = Entry.objects.filter(player=player_id, board__in={board for board, _ in best})
    beaten = []
    for entry in held:
        claim = best.get(_place(entry))
        if claim and claim.key < entry.key:
            beaten.append(entry.pk)
        elif claim:
            del best[_place(entry)]
    if best:
        _swap(Entry.objects.filter(pk__in=beaten), list(best.values()))


def replace(player_id: int, claims: Iterable[Entry]) -> None:
    """Leaves the player with the best of these claims, and nothing else."""
    apply(player_id, changes_for(player_id, claims))


def changes_for(player_id: int, claims: Iterable[Entry]) -> list[Change]:
    """What `replace` would do. It only reads, so it needs no lock."""
    held = {_place(entry): entry for entry in Entry.objects.filter(player=player_id)}
    best = _best(player_id, claims)
    pairs = ((held.get(place), best.get(place)) for place in sorted({*held, *best}))
    return [(old, new) for old, new in pairs if _facts(old) != _facts(new)]


def apply(player_id: int, changes: list[Change]) -> None:
    # Found by place, since a step of another recount may have put a new row there.
    places = {_place(entry) for change in changes for entry in change if entry}
    held = Entry.objects.filter(player=player_id, board__in={board for board, _ in places})
    old = [entry.pk for entry in held if _place(entry) in places]
    _swap(Entry.objects.filter(pk__in=old), [new for _, new in changes if new])


def _facts(entry: Entry | None) -> list[Any] | None:
    return [getattr(entry, name) for name in _FACTS] if entry else None


def is_public(player: Player) -> bool:
    """Guests cost nothing to make, so they wait for the public boards until they sign up."""
    return player.is_active and not player.is_guest and not player.private


def _place(entry: Entry) -> Place:
    return entry.board, entry.too_fast


def _best(player_id: int, claims: Iterable[Entry]) -> dict[Place, Entry]:
    """The best claim to each place, made out to the player."""
    # Read afresh: the request's copy may be from before the profile went private.
    player = Player.objects.get(pk=player_id)
    best: dict[Place, Entry] = {}
    for claim in claims:
        claim.player_id, claim.board = player_id, stored_name(claim.board, player.bot)
        # A program may well be faster than hands.
        claim.too_fast = claim.too_fast and not player.bot
        claim.public = is_public(player) and not claim.too_fast
        rival = best.get(_place(claim))
        if rival is None or claim.key < rival.key:
            best[_place(claim)] = claim
    return best


def _swap(old: QuerySet[Entry], new: list[Entry]) -> None:
    removed = list(old)
    old.delete()
    Entry.objects.bulk_create(new, batch_size=500)
    tallies.adjust(removed, new)
