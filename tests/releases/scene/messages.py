"""Reminders and a group's chat, which go to stand-ins on loopback."""

import datetime
from contextlib import contextmanager

from tests.support.push import PushService, StandIn, new_authority
from tests.support.servers import wait_until


@contextmanager
def stand_ins(site):
    """A push service and a chat. Enter it before the site starts."""
    trusted = site.folder / "authority.pem"
    with PushService(new_authority(trusted)) as push, StandIn() as chat:
        site.environment |= {"SPIDER_PUSH_SERVICES": push.host, "REQUESTS_CA_BUNDLE": str(trusted)}
        yield push, chat


def ask_for_reminders(person, device):
    person.get("/push-key")
    person.call("POST", "/me/push-subscriptions", device.subscription)
    choices = dict.fromkeys(("here", "week", "news", "by_mail"), "on")
    person.submit("/settings/reminders", daily_at="18:30", **choices)


def add_chat(operator, group, chat):
    address = f"ntfy://{chat.host}/family?mode=private"
    operator.submit("/admin/notices/groupchat/add/", group=group, address=address, language="de")


def wait_until_sent(site):
    """Whatever is due within a minute too, since the archive's clock stands a little later."""

    def due():
        soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(minutes=1)
        queries = [f"SELECT 1 FROM notices_{table}" for table in ("message", "groupchat")]
        return any(site.sql(f"{query} WHERE due_at < '{soon:%F %T}'") for query in queries)

    wait_until(lambda: not due(), "the messages")
