import pytest
from django.test import Client

from tests.support import races
from tests.support.games import make_daily
from tests.support.people import become_guest, browser_of, member, program_of, sign_in
from tests.support.records import Clock

pytestmark = pytest.mark.django_db


def spoken(client, accepted="en-GB", path="/about"):
    return client.get(path, headers={"Accept-Language": accepted})["Content-Language"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("de-AT,en;q=0.5", "de"),
        ("nl,fr;q=0.8", "fr"),
        ("pt", "pt-br"),
        ("zh-CN", "zh-hans"),
        ("nl", "en"),
    ],
)
def test_the_browsers_language_chooses(client, accepted, language):
    assert spoken(client, accepted) == language


def test_the_menu_overrides_the_browser_and_leads_back(client):
    menu = client.get("/language", headers={"Referer": "http://testserver/learn"})
    assert all(name in menu.text for name in ("Deutsch", "日本語", "language model"))
    chosen = client.post("/language", {"language": "ja", "next": menu.context["next"]})
    assert (chosen.url, spoken(client, "de")) == ("/learn", "ja")
    assert client.post("/language", {"language": "browser", "next": "//elsewhere.test"}).url == "/"
    assert spoken(client, "de") == "de"
    assert client.post("/language", {"language": "xx"}).status_code == 422


def test_the_choice_follows_the_account(client):
    ada = member("ada")
    client.post("/language", {"language": "fr"})
    sign_in(client, "ada")
    tablet = browser_of(ada)
    assert spoken(tablet) == "fr"
    tablet.post("/language", {"language": "browser"})
    assert spoken(client, "es") == "es"

    # Someone else's choice on a shared device changes nothing of hers.
    shared = Client()
    shared.post("/language", {"language": "ja"})
    sign_in(shared, "ada")
    assert spoken(shared) == spoken(tablet) == "en"


def test_a_guest_keeps_the_choice_made_as_a_visitor(client):
    client.post("/language", {"language": "de"})
    assert spoken(browser_of(become_guest(client))) == "de"


def test_a_language_alone_in_an_account_keeps_out_none_of_a_guests_options(client):
    ada = member("ada", preferences={"language": "fr"})
    become_guest(client)
    options = {"preferences": {"language": "de", "print": "large"}}
    client.patch("/api/v1/me", options, content_type="application/json")
    sign_in(client, "ada")
    ada.refresh_from_db()
    assert ada.preferences == {"language": "fr", "print": "large"}


def test_a_program_gets_english_unless_it_names_a_language_and_codes_never_change():
    ada = member("ada", preferences={"language": "de"})
    for program in (program_of(ada), browser_of(ada)):
        refusal = program.get("/api/v1/puzzles/9999").json()
        assert refusal["detail"].startswith("Puzzles are numbered")
    named = program_of(ada).get("/api/v1/puzzles/9999", headers={"Accept-Language": "ja"}).json()
    assert named["code"] == refusal["code"]
    assert not named["detail"].isascii()


@pytest.mark.parametrize("path", ["/api/v1/me/export", "/records/export.csv"])
def test_exports_are_the_same_in_every_language(time_machine, path):
    time_machine.move_to("2026-06-10 08:00 +0000", tick=False)
    ada = member("ada")
    make_daily(ada.today())
    Clock(time_machine).win_daily(ada)
    races.running(time_machine, [ada], computers=["oracle"])
    client = browser_of(ada)
    client.get("/about")
    english, german = (client.get(path, headers={"Accept-Language": each}) for each in ("en", "de"))
    assert english.status_code == 200
    assert english.getvalue() == german.getvalue()


def test_a_page_loads_only_its_own_language(client):
    assert "/catalogue" not in client.get("/").text + client.get("/service-worker.js").text
    for path in ("/", "/service-worker.js"):
        text = client.get(path, headers={"Accept-Language": "de"}).text
        assert text.count("/catalogue") == text.count("/catalogue/de.js") == 1
    assert '"spades": "Pik"' in client.get("/catalogue/de.js").text
    assert client.get("/catalogue.js").status_code == 404
    assert client.get("/catalogue/xx.js").status_code == 404


def test_a_chats_preview_is_in_the_language_of_whoever_shared_it(client, time_machine):
    time_machine.move_to("2026-06-10 08:00 +0000", tick=False)
    ada = member("ada", preferences={"language": "de"})
    make_daily(ada.today())
    game = Clock(time_machine).win_daily(ada)
    daily = browser_of(ada).get("/daily", headers={"Accept-Language": "en"})
    link = daily.context["share_text"].split()[-1]
    assert link.endswith(f"/results/{game.pk}?language=de")
    preview = client.get(link)
    assert (preview["Content-Language"], spoken(client, "fr", link)) == ("de", "fr")

    german = client.get(preview.context["card"]).content
    english, japanese = (
        client.get(f"/results/{game.pk}/card.png?language={code}").content for code in ("en", "ja")
    )
    # The card's font has only Latin letters.
    assert german != english == japanese
