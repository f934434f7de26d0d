"""A group's own chat, through Apprise. Only an operator gives an address."""

from leaderboards.notices.channels.senders import TIMEOUT_SECONDS


def service_of(address: str) -> str | None:
    """Its name, if Apprise can use the address."""
    from apprise import Apprise

    service = Apprise.instantiate(address)
    return None if service is None else str(service.service_name)


def send(address: str, posts: list[str]) -> None:
    from apprise import Apprise, AppriseAsset, NotifyFormat

    # Without the last three, a chat would be shown Apprise's logo, fetched from another site.
    own = AppriseAsset(
        app_id="Spider", app_desc="Spider", app_url="", image_url_mask="", image_url_logo=""
    )
    chat = Apprise(asset=own)
    chat.add(Apprise.instantiate(address, own) or [])
    for text in posts:
        # Or a player called "@everyone" would ring every phone.
        quiet = text.replace("@", "@\N{ZERO WIDTH SPACE}")
        if not chat.notify(quiet, body_format=NotifyFormat.TEXT, timeout=TIMEOUT_SECONDS):
            raise OSError("The chat did not take it.")
