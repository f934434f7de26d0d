"""SMTP that can't take the site down with it when the mail server goes silent."""

from collections.abc import Sequence
from threading import BoundedSemaphore

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from spider_site.lib.circuit_breaker import CircuitBreaker

_threads_for_mail = BoundedSemaphore(max(1, settings.WEB_THREADS // 2))
_mail_server = CircuitBreaker(slow_seconds=settings.EMAIL_TIMEOUT or 0, open_seconds=60)


class EmailBackend(smtp.EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not _threads_for_mail.acquire(blocking=False):
            raise TimeoutError("The mail server is still busy with other messages.")
        try:
            with _mail_server.guard(TimeoutError):
                return super().send_messages(email_messages)
        finally:
            _threads_for_mail.release()
