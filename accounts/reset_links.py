from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from accounts.models import Player


class ResetTokenGenerator(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """Whatever ends every session ends a reset link too: signing out everywhere, or closing."""

    def _make_hash_value(self, user: Player, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}:{user.sign_outs}:{user.is_active}"
