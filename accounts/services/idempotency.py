"""Which requests have been carried out. The database decides, so it holds across processes."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import IdempotencyRecord
from spider_site.lib.refusals import TryLater

WAIT_SECONDS = 15
POLL_SECONDS = 0.05
# A request that has taken this long went down with its process.
ABANDONED_AFTER = timedelta(minutes=1)
# A page that answered a form can be reloaded much later. A redirect leaves nothing to reload.
ANSWER_KEPT = timedelta(days=1)
REDIRECT_KEPT = timedelta(minutes=10)


def claim(request: str, sender: str) -> IdempotencyRecord | None:
    """None if the caller is to carry the request out. A copy that is under way is waited for."""
    give_up_at = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < give_up_at:
        now = timezone.now()
        earlier = IdempotencyRecord.objects.filter(pk=request).first()
        if earlier is None:
            with suppress(IntegrityError), transaction.atomic():
                IdempotencyRecord.objects.create(
                    pk=request, sender=sender, expires_at=now + ABANDONED_AFTER
                )
                return None
        elif earlier.expires_at <= now:
            IdempotencyRecord.objects.filter(pk=request, expires_at__lte=now).delete()
        elif earlier.answer or earlier.sender != sender:
            return earlier
        else:
            time.sleep(POLL_SECONDS)
    raise TryLater(_("This is still being carried out. Try again in a moment."))


@transaction.atomic
def keep(request: str, sender_after: str, answer: str, redirects: bool) -> None:
    if redirects:
        # Block, Unblock, Back and Block again is meant, though it repeats the first form.
        IdempotencyRecord.objects.filter(sender=sender_after, redirects=True).delete()
    IdempotencyRecord.objects.filter(pk=request).update(
        sender_after=sender_after,
        answer=answer,
        redirects=redirects,
        expires_at=timezone.now() + (REDIRECT_KEPT if redirects else ANSWER_KEPT),
    )


def release(request: str) -> None:
    IdempotencyRecord.objects.filter(pk=request).delete()


def clear_expired() -> None:
    IdempotencyRecord.objects.filter(expires_at__lte=timezone.now()).delete()
