import pytest

from leaderboards.notices.channels import push
from leaderboards.notices.tasks import send_due
from tests.support.people import browser_of
from tests.support.push import PushService, new_authority


class Post:
    """Readers' devices at a stand-in push service, and the worker that sends to them."""

    def __init__(self, service, clock):
        self.service, self.clock, self.seen = service, clock, 0

    def subscribe(self, browser, name):
        subscription = self.service.device(name).subscription
        answer = browser.post("/api/v1/me/push-subscriptions", subscription, "application/json")
        assert answer.status_code == 201, answer.text
        return browser

    def reader(self, player, language="en", **choices):
        """Returns the browser in which they asked."""
        browser = self.subscribe(browser_of(player), player.username)
        form, headers = {"here": "on", **choices}, {"Accept-Language": language}
        assert browser.post("/settings/reminders", form, headers=headers).status_code == 302
        return browser

    def pushes(self, at=None):
        """Runs the worker, and returns each new push: its device, and what it says."""
        if at:
            self.clock.set(at)
        send_due()
        calls, self.seen = self.service.calls[self.seen :], len(self.service.calls)
        found = ((call.path[1:], self.service.read(call, push.public_key())) for call in calls)
        return sorted(found, key=lambda one: (one[0], one[1]["tag"]))

    def texts(self, at=None):
        return [(name, content["text"]) for name, content in self.pushes(at)]

    def names(self, at=None):
        return [name for name, _content in self.pushes(at)]


@pytest.fixture
def authority(tmp_path, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    yield new_authority(tmp_path / "authority.pem")
    push._session().close()


@pytest.fixture
def post(authority, clock, settings):
    with PushService(authority) as service:
        settings.PUSH_SERVICES = [service.host]
        yield Post(service, clock)


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    """What is done inside it is followed by what follows a commit."""
    return lambda: django_capture_on_commit_callbacks(execute=True)
