"""Mail from a running site to a real SMTP server, which demands TLS and a password."""

import email
import email.policy
import re
import ssl
from urllib.parse import quote

import httpx
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.accounts.sites import SiteWithoutDeals
from tests.support.people import PASSWORD
from tests.support.servers import free_port

MAIL_PASSWORD = "p@ss/word: 100%"


class MailServer:
    def __init__(self):
        self.mails, self.password = [], MAIL_PASSWORD

    def authenticate(self, server, session, envelope, mechanism, given):
        is_right = (given.login, given.password) == (b"spider", self.password.encode())
        return AuthResult(success=is_right, handled=False)

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def last_link(self):
        return re.search(r"http\S+", self.mails[-1].get_content())[0]


@pytest.fixture
def mailing_site(tmp_path):
    authority, server, port = trustme.CA(), MailServer(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    demands = {"require_starttls": True, "auth_required": True, "tls_context": tls}
    smtp = Controller(server, "127.0.0.1", port, authenticator=server.authenticate, **demands)
    variables = {
        "EMAIL_URL": f"smtp+tls://spider:{quote(MAIL_PASSWORD, safe='')}@127.0.0.1:{port}",
        "SSL_CERT_FILE": str(tmp_path / "authority.pem"),
    }
    smtp.start()
    try:
        with SiteWithoutDeals(tmp_path / "site", **variables).stocked() as site:
            yield site, server, tls
    finally:
        smtp.stop()


def send(browser, address, **fields):
    page = browser.get(address)
    token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return browser.post(page.url, data=fields | {"csrfmiddlewaretoken": token}).text


@pytest.mark.slow
def test_an_address_is_confirmed_and_a_password_reset_by_real_mail(mailing_site):
    site, server, tls = mailing_site
    options = {"base_url": site.url, "trust_env": False, "timeout": 60, "follow_redirects": True}
    laptop, phone = httpx.Client(**options), httpx.Client(**options)

    def ask_for_reset():
        return send(phone, "/accounts/password/reset/", email="zoe@example.org")

    send(laptop, "/accounts/signup/", username="Zoë", password1=PASSWORD, email="zoe@example.org")
    assert server.mails[0]["To"] == "zoe@example.org"
    assert "The player Zoë" in server.mails[0].get_content()
    send(laptop, server.last_link())
    assert "on its way" in ask_for_reset()

    server.password = "another"
    assert "could not be sent" in ask_for_reset()
    server.password = MAIL_PASSWORD
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)  # which the site doesn't trust
    assert "could not be sent" in ask_for_reset()
    assert len(server.mails) == 2

    send(phone, server.last_link(), password1="a longer web", password2="a longer web")
    assert phone.get("/api/v1/me").json()["name"] == "Zoë"
