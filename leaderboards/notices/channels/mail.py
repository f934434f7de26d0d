"""A notice as a mail, with the one-click way out of RFC 8058."""

import smtplib

from django.conf import settings
from django.core.mail import EmailMessage

from leaderboards.notices.channels.senders import NotSent

AT_ONCE = 1
"""The mail backend has few places, and `spider serve` needs one for a forgotten password."""


def compose(address: str, text: str, link: str, stop_words: str, stop_link: str) -> EmailMessage:
    headers = {
        "List-Unsubscribe": f"<{stop_link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + text.splitlines()[0]
    body = f"{text}\n{link}\n\n{stop_words}\n{stop_link}\n"
    return EmailMessage(subject, body, to=[address], headers=headers)


def send(mail: EmailMessage) -> None:
    try:
        mail.send()
    except smtplib.SMTPRecipientsRefused as error:
        code = next(iter(error.recipients.values()))[0]
        raise _refusal(code) from None  # its own words would put the address in the log
    except smtplib.SMTPResponseException as error:
        raise _refusal(error.smtp_code) from None
    except smtplib.SMTPException:
        raise  # the line broke, perhaps after the server had taken it
    except OSError as error:
        raise NotSent(error) from None


def _refusal(code: int) -> Exception:
    is_temporary = 400 <= code < 500
    return NotSent(code) if is_temporary else OSError(code)
