import logging

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.logs import Discreet
from games.render import fragments
from games.support.bounded import BoundedCache
from games.web import rates
from tests.support.guests import Guest, desert, filled, hurry, play, refusal, wandering

FORM = "application/x-www-form-urlencoded"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x" * 8001, "8,000 characters"),
        ("a\0b", "control character"),
        (" \n ", "needs a few words"),
        ("x" * 300_000, "256 KB"),
    ],
    ids=range(4),
)
def test_bad_text_gets_a_clear_refusal(text, words):
    journeyer, *_ = desert()
    before = journeyer.session.sequence
    assert words in refusal(journeyer.send(journeyer.form("narrate"), text=text))
    assert words in refusal(journeyer.post("say/", {"channel": "table", "text": text}))
    assert journeyer.session.sequence == before


def test_the_longest_text_fits_in_any_script():
    journeyer, *_ = desert()
    journeyer.move("narrate", text="🌵" * 8000)
    assert "🌵" * 8000 in journeyer.text()


@pytest.mark.parametrize("bad", ["%00", "%ff", "%ed%a0%80"])
def test_nul_and_broken_unicode_are_errors_everywhere(bad):
    host, *_ = desert()
    token = host.client.cookies["csrftoken"].value
    for path in (
        f"/join/{bad}/",
        f"/me/{bad}/",
        f"/s/{bad}/1/",
        f"/watch/{bad}/",
        f"/search/?q={bad}",
        f"/?game={bad}",
    ):
        assert host.get(path).status_code in (400, 404)
    for path in (
        "/new/wanderers/",
        "/characters/",
        host.invite("voice"),
        host.url + "say/",
        host.url + "boundary/",
    ):
        body = f"csrfmiddlewaretoken={token}&channel=table&title=t&name=a{bad}&text=a{bad}"
        assert host.client.post(path, body, FORM).status_code in (400, 422)


def test_odd_numbers_in_an_address_are_harmless():
    host, *_ = desert()
    for odd in ("-1", "9" * 30, "²", "x", "999999999"):
        for path in (
            "replay/?step=",
            "updates/?after=",
            "older/?before=",
            "search/?q=a&page=",
            "/?page=",
            "/new/wanderers/?character=",
        ):
            assert host.get(path + odd).status_code == 200


def test_a_table_has_only_so_many_seats():
    link = Guest("GM").create("wanderers", "gm").invite("wanderer")
    for n in range(12):
        Guest(str(n)).join(link)
    assert "seats 12 Wanderers" in refusal(Guest("13").get(link))


@pytest.fixture
def limited(settings, monkeypatch):
    now = rates.time.time()
    monkeypatch.setattr(rates.time, "time", lambda: now)
    settings.RATE_LIMITS = True


@pytest.mark.usefixtures("limited")
@pytest.mark.slow
def test_a_household_plays_in_peace_while_one_seat_floods():
    journeyer, guide, flooder, *others = desert(voices=4)
    answers = [
        flooder.post("say/", {"channel": "table", "text": "spam"}, htmx=True) for _ in range(241)
    ]
    assert [answer.status_code for answer in answers] == [204] * 240 + [429]
    assert "Try again in" in refusal(answers[-1])
    journeyer.host("remove", flooder.number)
    assert play([journeyer, guide, *others])


@pytest.mark.usefixtures("limited")
@pytest.mark.parametrize(
    "what", ["new sessions", "joins", "imports", "corrections", "long reads", "requests"]
)
def test_each_rate_is_limited(what, monkeypatch):
    host = Guest("Maya").create("wanderers", "gm")
    link = host.invite("wanderer")
    monkeypatch.setitem(rates.LIMITS, what, (0, 60))
    path = {
        "new sessions": "/new/wanderers/",
        "joins": link,
        "imports": "/import/",
        "corrections": "entry/1/strike/",
    }.get(what)
    response = host.post(path) if path else host.get("story/")
    assert (response.status_code, what in refusal(response)) == (429, True)
    assert 0 < int(response["Retry-After"]) <= 60


def test_the_log_holds_no_secret_link_and_no_exceptions_words():
    try:
        raise ValueError("my story".title())
    except ValueError as error:
        record = logging.makeLogRecord(
            {
                "msg": "Error: /join/abc123/ /watch/def/",
                "exc_info": (ValueError, error, error.__traceback__),
            }
        )
    line = Discreet().format(record)
    assert not [secret for secret in ("abc123", "/def", "My Story") if secret in line]
    assert "ValueError" in line


def test_the_fragment_cache_is_bounded_by_size(monkeypatch):
    monkeypatch.setattr(fragments.piece, "_kept", BoundedCache(10_000))
    for n in range(100):
        fragments.piece("table/glance.html", glance=f"{n:01000}")
    assert fragments.piece.cache_info().currsize <= 11


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len([query for query in captured if "SAVEPOINT" not in query["sql"]])


# The most queries that each page may make.
PAGES = {
    "": 9,
    "updates/?after=1": 6,
    "story/": 5,
    "replay/?step=3": 10,
    "shape/": 6,
    "search/?q=words": 6,
    "export.json": 7,
    "export.md": 5,
    "export.html": 5,
    "host/": 8,
    "older/": 4,
    "entry/1/": 4,
    "character/": 5,
    "delete/": 4,
    "/new/wanderers/": 3,
    "/rules/wanderers/": 0,
    "/import/": 0,
    "/me/": 2,
    "/": 6,
    "/search/?q=words": 5,
    "/characters/": 5,
}


@pytest.mark.parametrize(("players", "moves"), [(1, 0), (6, 25)])
@pytest.mark.parametrize("start", [desert, wandering])
def test_queries_do_not_grow_with_players_or_entries(start, players, moves):
    host, *others = table = start(players)
    form = host.form("narrate")
    host.post("/characters/", {"name": "Spare"})
    for _ in range(moves):
        others[-1].say("words")
        host.create("wanderers", "gm").url = form["action"].removesuffix("move/")
    assert queries(lambda: host.post(form["action"], filled(form))) <= 6
    link, spectator = host.invite(others[-1].page().main["data-role"]), host.share()
    assert max(queries(lambda: Guest("New").get(link)), queries(spectator.get)) <= 4
    hurry(table, moves // 3)
    made = {path: queries(lambda path=path: host.get(path)) for path in PAGES}
    assert {path: count for path, count in made.items() if count > PAGES[path]} == {}
