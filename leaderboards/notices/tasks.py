from collections.abc import Iterable
from functools import cache

from celery import shared_task

from leaderboards.dailies.services import nudges
from leaderboards.notices.channels import push
from leaderboards.notices.channels.senders import Job, Senders
from leaderboards.notices.services import chats, choices, planning, sending
from spider_site.lib.sweeps import for_each

LOOK_AGAIN_SECONDS = 1


@shared_task
def send_due() -> None:
    """While it waits for a slow service, it goes on sending whatever else falls due."""
    senders, push_key = Senders(), cache(push.private_key)

    def start(jobs: Iterable[Job]) -> None:
        for job in jobs:
            senders.start(job)

    while True:
        for_each(chats.chats_due(), lambda chat: start(chats.take_posts(chat)))
        for_each(sending.readers_due(), lambda pk: start(sending.take_messages(pk, push_key())))
        if not senders.busy:
            return
        senders.settle(LOOK_AGAIN_SECONDS)


@shared_task
def add_open_rounds() -> None:
    planning.add_open_rounds()


@shared_task
def forget_old() -> None:
    planning.forget_old_messages()
    planning.plan_again_after_clock_step()
    choices.forget_ended_devices()
    nudges.forget_closed_dates()
