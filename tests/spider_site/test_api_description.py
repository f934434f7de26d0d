import re
import subprocess

import pytest
from django.db import OperationalError

from tests.support.sites import SCRIPTS


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("get", "/api/v1/games/", None, 404, "not_found"),
        ("get", "/api/v1/games/17", None, 404, "not_found"),
        ("put", "/api/v1/games", "{}", 405, "method_not_allowed"),
        ("post", "/api/v1/games", "{", 400, "bad_request"),
        ("post", "/api/v1/games", "null", 400, "bad_request"),
        ("post", "/api/v1/games", "[" * 30_000, 400, "bad_request"),
        ("post", "/api/v1/games", r'{"kind": "\ud800"}', 400, "bad_request"),
        ("get", "/api/v1/games?cursor=cD1hYmM=", None, 404, "not_found"),
        ("get", "/api/v1/dailies?cursor=cD1hYmM=", None, 404, "not_found"),
    ],
    ids=range(9),
)
def test_every_error_has_a_code_and_words(api, method, path, body, status, code):
    answer = getattr(api, method)(path, body, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert answer.json()["detail"]


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_a_database_lost_in_middleware_is_a_reason_to_retry(api, monkeypatch, error, status):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr("accounts.sessions._WITH_PLAYER", fail)
    api.raise_request_exception = False
    answer = api.get("/api/v1/me/stats")
    assert (answer.status_code, "Retry-After" in answer) == (status, status == 503)


def test_generated_requests_get_described_answers_and_no_server_error(site, tmp_path):
    """Ids in paths are mostly those of real games, so that the requests get past the lookup."""
    token = site.spider("token", "fuzzer")
    api = site.guest()
    api.headers["Authorization"] = f"Bearer {token}"
    wishes = [{"kind": "numbered", "suits": suits, "number": 1} for suits in (1, 2, 4)]
    ids = [api.post("/games", json=asked).json()["id"] for asked in wishes]
    (tmp_path / "schemathesis.toml").write_text(
        f"[dictionaries.games]\nvalues = {ids}\n"
        '[parameters]\n"path.id" = { dictionary = "games", probability = 0.8 }\n'
        '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "3xx", "4xx", "503"]\n'
    )
    checks = "not_a_server_error,content_type_conformance,response_schema_conformance"
    options = ["--checks", checks, "--phases", "fuzzing", "--max-examples", "6", "--seed", "1"]
    source = [f"{site.url}/api/v1/openapi.json", "-H", f"Authorization: Bearer {token}"]
    result = subprocess.run(
        [SCRIPTS / "schemathesis", "run", *source, *options, "--suppress-health-check", "all"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_api_page_has_every_route_and_each_link_to_an_object_leads_to_it(client, db):
    page = client.get("/api").text
    for path, operations in client.get("/api/v1/openapi.json").json()["paths"].items():
        for method in operations:
            assert f"<b>{method.upper()}</b> {path.removeprefix('/api/v1')}<" in page
    linked = set(re.findall(r'href="#(\w+)"', page))
    assert {"Game", "Group"} <= linked <= set(re.findall(r'id="(\w+)"', page))
    assert "<code>closes_at</code>" in page
