import pytest

from spider_site import environment as cast
from spider_site.environment import env


@pytest.fixture
def read(monkeypatch):
    def with_value(reader, value):
        monkeypatch.setenv("SETTING", value)
        return env("SETTING", reader, "the default")

    return with_value


@pytest.mark.parametrize(
    ("reader", "value", "cure"),
    [
        (cast.at_least(1), "four", "whole number"),
        (cast.at_least(1), "0", "1 or more"),
        (cast.switch, "ture", "1 or 0"),
        (cast.one_of("open", "invited"), "invite", "open, invited"),
        (cast.host_names, "https://spider.example", "bare host names"),
        (cast.networks, "proxy.example", "List addresses"),
        (cast.origin, "spider.example", "https://spider.example.org"),
        (cast.origin, "https://example.org/spider", "nothing after it"),
        (cast.issuer, "http://id.example.org", "https://"),
        (cast.mail, "smtp://me:hunter2@host:port", "smtp+tls://"),
        (cast.database, "mysql://me:hunter2@host/spider", "postgres://"),
        (cast.redis_url, "localhost:6379", "redis://"),
        (cast.redis_url, "unix:///run/redis.sock", "redis://"),
        (cast.redis_url, "redis://:hunter2@host/0?health_check_interval=30", "no option"),
        (cast.changes_to({}), '{"guests": "lots"}', "500/minute"),
        (cast.changes_to({}), "guests=5/day", "JSON"),
    ],
)
def test_a_wrong_setting_gets_one_line_with_its_name_and_cure(read, reader, value, cure):
    with pytest.raises(SystemExit) as stop:
        read(reader, value)
    [line] = stop.value.code.splitlines()
    assert (line.startswith("SETTING"), cure in line, "hunter2" in line) == (True, True, False)


@pytest.mark.parametrize("password", ["a/b", "a#b", "12?x", "a@b/c", "[a]:b"])
def test_a_password_may_be_pasted_as_it_is(read, password):
    mail = read(cast.mail, f"smtp+tls://me@example.org:{password}@host:587")
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("me@example.org", password)
    database = read(cast.database, f"postgres://me:{password}@host:5433/spider?sslmode=require")
    assert (database["PASSWORD"], database["HOST"], database["PORT"]) == (password, "host", 5433)


def test_an_escaped_password_and_an_option_with_an_at_sign_are_left_alone(read):
    assert read(cast.mail, "smtp://me:a%2Fb@host")["EMAIL_HOST_PASSWORD"] == "a/b"
    assert read(cast.database, "postgres://host:5433/spider?user=me@home")["PORT"] == 5433


@pytest.mark.parametrize(("port", "wanted"), [(465, "EMAIL_USE_SSL"), (587, "EMAIL_USE_TLS")])
def test_the_port_says_which_kind_of_tls_smtps_means(read, port, wanted):
    mail = read(cast.mail, f"smtps://me:secret@host:{port}")
    assert [name for name in mail if name.startswith("EMAIL_USE") and mail[name]] == [wanted]


def test_the_public_address_is_written_as_a_browser_would(read):
    assert read(cast.origin, "HTTPS://Spider.Example:443/") == "https://spider.example"
    assert read(cast.origin, "http://[::1]:8000") == "http://[::1]:8000"


@pytest.mark.parametrize(
    ("reader", "value", "meaning"),
    [
        (str, "$HOME", "$HOME"),
        (cast.at_least(1), "", "the default"),
        (cast.at_least(1), " 12 ", 12),
        (cast.switch, "Yes ", True),
        (cast.switch, "off", False),
        (cast.one_of("INFO", "ERROR"), "info", "INFO"),
        (cast.host_names, "A.example, b.example c.example", [f"{x}.example" for x in "abc"]),
    ],
)
def test_a_value_means_what_its_writer_meant(read, reader, value, meaning):
    assert read(reader, value) == meaning
