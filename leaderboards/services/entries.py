"""Putting a player on the boards, and taking them off. The caller holds their records' lock."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import Player
from leaderboards.boards import tallies
from leaderboards.models import Entry

Place = tuple[str, bool]


def improve(player_id: int, claims: Iterable[Entry]) -> None:
    """Stores each claim that beats what the player has on its board."""
    best = _best(claims)
    held = Entry.objects.filter(player=player_id, board__in={board for board, _ in best})
    beaten = []
    for entry in held:
        claim = best.get(_place(entry))
        if claim and claim.key < entry.key:
            beaten.append(entry.pk)
        elif claim:
            del best[_place(entry)]
    if best:
        _swap(player_id, Entry.objects.filter(pk__in=beaten), list(best.values()))


def replace(player_id: int, claims: Iterable[Entry]) -> None:
    """Leaves the player with the best of these claims, and nothing else."""
    _swap(player_id, Entry.objects.filter(player=player_id), list(_best(claims).values()))


def is_public(player: Player) -> bool:
    """Guests cost nothing to make, so they wait for the public boards until they sign up."""
    return player.is_active and not player.is_guest and not player.private


def _place(entry: Entry) -> Place:
    return entry.board, entry.too_fast


def _best(claims: Iterable[Entry]) -> dict[Place, Entry]:
    best: dict[Place, Entry] = {}
    for claim in claims:
        rival = best.get(_place(claim))
        if rival is None or claim.key < rival.key:
            best[_place(claim)] = claim
    return best


def _swap(player_id: int, old: QuerySet[Entry], new: list[Entry]) -> None:
    # Read under the lock: the request's copy may be from before the profile went private.
    public = is_public(Player.objects.get(pk=player_id))
    for entry in new:
        entry.player_id, entry.public = player_id, public and not entry.too_fast
    removed = list(old)
    old.delete()
    Entry.objects.bulk_create(new, batch_size=500)
    tallies.adjust(removed, new)
