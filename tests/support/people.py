"""Accounts, and the forms that a browser sends, for tests inside the pytest process."""

from allauth.account.models import EmailAddress
from django.test import Client
from rest_framework.test import APIClient

from accounts.models import Player
from accounts.services.tokens import create_token

PASSWORD = "eight legs, ten columns"


def member(name, **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def member_with_mail(name, address):
    player = member(name, email=address)
    EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
    return player


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def program_of(player):
    return APIClient(headers={"Authorization": f"Bearer {create_token(player, 'test')}"})


def become_guest(client, time_zone="UTC"):
    client.post("/api/v1/guests", {"time_zone": time_zone}, content_type="application/json")
    return who(client)


def who(client):
    """The player whom the site takes this client for, if any."""
    return Player.objects.filter(pk=client.get("/api/v1/me").json().get("id")).first()


def sign_up(client, name, page="/accounts/signup/", **fields):
    return client.post(page, {"username": name, "password1": PASSWORD} | fields)


def sign_in(client, name, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": name, "password": password}, **options)
