"""Every sentence can be translated. Players here type no Latin letters, so any on a page are Wayside's."""

import random
from collections import Counter
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import URLResolver, get_resolver, resolve

from games.gatherings.models import Gathering
from games.live import broadcast, presence
from games.models import Character
from rules import offers
from rules.registry import GAMES
from tests.support import pseudo
from tests.support.guests import Guest, filled, play, soup

WORDS = "слова"
# Routes with no sentence to show.
WORDLESS = {
    "cover",
    "own-cover",
    "backdrop",
    "sample-cover",
    "manifest",
    "service-worker",
    "healthz",
    "metrics",
    "robots",
    "my-data",
    "invite-code",
    "my-seat",
    "pack-file",
    "pack-workbook",
    "export-json",
    "export-game-file",
    "attachment",
}


@pytest.fixture(autouse=True)
def _pseudo_language(monkeypatch):
    pseudo.install(monkeypatch)


class Proofreader:
    """Hands out guests, and reads everything that they are sent."""

    def __init__(self, monkeypatch):
        self.escaped, self.routes, self._seen = {}, set(), set()
        monkeypatch.setattr(broadcast, "send_soon", self._read_push)
        monkeypatch.setattr(presence, "present", lambda session, seats: list(seats))
        monkeypatch.setattr(presence, "watched", lambda session: True)

    @property
    def report(self):
        return "\n".join(f"{text!r} in {where}" for text, where in self.escaped.items())

    def guest(self, name):
        guest = Guest(name)
        request = guest.client.request
        guest.client.request = lambda **asked: self._read_response(request(**asked))
        return guest

    def _read_response(self, response):
        path, kind = response.request["PATH_INFO"], response.get("Content-Type", "")
        if response.wsgi_request.resolver_match:
            self.routes.add(resolve(path).url_name)
        if kind.startswith("text/html"):
            self._read(response.content.decode(), path)
        elif kind == "application/epub+zip":
            epub = ZipFile(BytesIO(response.content))
            for name in (name for name in epub.namelist() if name.endswith(".xhtml")):
                self._read(epub.read(name).decode().partition("?>")[2], path)
        elif kind.startswith("text/"):
            self._note(pseudo.latin(response.getvalue().decode().splitlines()), path)
        return response

    def _read_push(self, session, message):
        for html in message.get("pieces", ()):
            self._read(html, "a push")

    def _read(self, html, where):
        if html not in self._seen and "<" in html:
            self._seen.add(html)
            self._note(pseudo.escaped(html), where)

    def _note(self, texts, where):
        for text in texts:
            self.escaped.setdefault(text, where)


@pytest.fixture
def proofreader(monkeypatch):
    return Proofreader(monkeypatch)


def seated(proofreader, game, options):
    """A table with every fixed seat taken, and two of each other role."""
    roles = game.roles(offers.read(game.options, options))
    wanted = [role.name for role in roles for _seat in range(role.fixed or 2)]
    host = proofreader.guest("Мая").create(game.slug, wanted[0], "Дорога", **options)
    guests = [host]
    for n, role in enumerate(wanted[1:]):
        host.page()
        guests.append(proofreader.guest(f"Гость {n}").join(host.invite(role)))
    return guests


def play_on(guests, rng, moves):
    """Sends whichever offered form has been tried least, but mostly one that the table waits for."""
    tried = Counter()
    for _move in range(moves):
        session = guests[0].session
        due = [guest for guest in guests if f",{guest.number}," in session.waiting]
        guest = rng.choice(due if due and rng.random() < 0.8 else guests)
        page = guest.get(f"updates/?after={session.sequence - 1}")
        forms = soup(page).select("form[data-move]")
        fresh = [form for form in forms if not tried[form["data-move"]]]
        leading = [form for form in forms if form.find_parent(class_="lead")]
        if choices := fresh or leading or forms:
            form = rng.choice(choices)
            values = filled(form, rng, WORDS)
            if fresh:  # for its refusal
                guest.post(form["action"], dict.fromkeys(values, "\x07") | hidden(form), htmx=True)
            tried[form["data-move"]] += 1
            guest.post(form["action"], values, htmx=True)
    return tried


def play_to_the_end(guests, monkeypatch):
    monkeypatch.setattr(
        "tests.support.guests.filled", lambda form, rng=None, words="": filled(form, rng, WORDS)
    )
    assert play(guests)
    play_on(guests, random.Random(1), 6)  # the epilogues


def hidden(form):
    return {field["name"]: field.get("value", "") for field in form.select("[type=hidden]")}


def send_every_form(guest, path, skip="[data-move]"):
    for form in guest.page(path).select(f"form[method=post]:not({skip})"):
        guest.post(form["action"].partition("#")[0], filled(form, words=WORDS))


def read_the_story(guest):
    for path in ("", "story/?talk=on", "replay/?step=9", "shape/", "older/?before=9"):
        guest.get(path)
    for path in (f"search/?q={WORDS}", "search/?q=Дорога", "search/?q=нет", "export.html?talk=on"):
        guest.get(path)
    guest.get("export.md?talk=on")
    guest.get("export.epub?dice=off")
    guest.get("export.mp3")


def ways_to_play(game):
    """The plain game, and one with each option changed."""
    changed = {f.name: f.choices[1].value if f.choices else "on" for f in game.options}
    return [pytest.param(game, {}, id=game.slug), pytest.param(game, changed, id=f"{game.slug}+")]


@pytest.mark.parametrize(("game", "options"), [w for g in GAMES.values() for w in ways_to_play(g)])
@pytest.mark.slow
def test_a_game_is_played_in_its_tables_language(proofreader, settings, monkeypatch, game, options):
    settings.LANGUAGE_CODE = pseudo.CODE
    host, *others = guests = seated(proofreader, game, options)
    settings.LANGUAGE_CODE = "en"  # from here on, only the table asks for the other
    spectator = proofreader.guest("")
    spectator.url = host.share().url
    tried = play_on(guests, random.Random(1), 40)
    assert len(tried) >= 6
    for guest in guests:
        send_every_form(guest, "", skip="[data-move], [data-pause]")
    host.post("pause/", {"paused": "on"})
    for guest in (*guests, spectator):
        guest.get()
    host.post("pause/", {"paused": "off"})
    if not options:
        play_to_the_end(guests, monkeypatch)
        host.send(host.page("story/").select_one(".titling form"), text=WORDS)
    passages = {tuple(a.parent["class"]): a["href"] for a in host.page().select("a.handle")}
    for path in passages.values():
        for form in host.page(path).select("form[action$='correct/']"):
            host.post(form["action"], dict.fromkeys(filled(form), "иначе") | hidden(form))
        host.post(f"{path}strike/")
    for guest in (host, others[-1], spectator):
        read_the_story(guest)
    settings.LANGUAGE_CODE = pseudo.CODE
    for guest in guests:
        for path in ("/", "/characters/", f"/search/?q={WORDS}"):
            guest.page(path)
    assert not proofreader.escaped, proofreader.report


def routes(patterns):
    for pattern in patterns:
        yield from (
            routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.name]
        )


def run_a_gathering(proofreader, kind):
    organiser, *guests = [proofreader.guest(name) for name in ("Мая", "Аня", "Аня", "Боря")]
    organiser.get("/code/?code=0")
    organiser.post("/new/gathering/", {"game": "?"})
    organiser.sit(organiser.post("/new/gathering/", {"kind": kind}))
    home, gathering = organiser.url.removesuffix("organiser/"), Gathering.objects.latest("created")
    for number, guest in enumerate(guests):
        guest.get(f"/gather/{gathering.token}/")
        guest.post(f"/gather/{gathering.token}/", {"name": guest.name})
        guest.page(home)
        organiser.post("", {"tool": "begin_round", "stage": f"1.{number}", "minutes": "5"})
        guest.page(home + "call/")
    for tool in ("announce", "set_clock", "pause_all", "?"):
        organiser.post("", {"tool": tool, "text": WORDS, "minutes": "5"})
    guest.url = guest.page(home).select_one("[data-my-table]")["href"]
    guest.post("anthology/", {"anthology": "off"})
    guest.page()
    guest.post(f"/organise/{gathering.organiser_token}/")
    guest.post(f"/organise/{gathering.organiser_token}/", {"name": guest.name})
    pages = "organiser/ print/ guests/ organisers/ settings/ delete/ anthology/ anthology.epub"
    for page in (*pages.split(), f"guests/{gathering.guests.first().pk}/"):
        organiser.get(home + page)
    organiser.get(home + "anthology/attachment/0.jpg")
    organiser.page(f"/board/{gathering.board}/")
    organiser.page("/")


@pytest.mark.slow
def test_every_page_and_its_refusals_can_be_translated(proofreader, settings):
    settings.LANGUAGE_CODE = pseudo.CODE
    me, stranger = proofreader.guest("Мая"), proofreader.guest("Чужой")
    for path in (
        "/",
        "/search/",
        "/characters/",
        "/import/",
        "/packs/",
        "/packs/none/",
        "/packs/high-water/",
        "/packs/high-water/delete/",
        "/me/",
        "/me/forget/",
        "/me/forgotten/",
        "/privacy/",
        "/keep/",
        "/operator/none/",
        "/app/",
        "/push/",
        "/nowhere/",
        "/join/none/",
    ):
        me.get(path)
        me.post(path)
    for key in ("high-water", "small-debts"):
        editor = me.post(f"/packs/{key}/copy/")["Location"]
        kind = "crossroad" if key == "high-water" else "opening"
        card = me.page(f"{editor}cards/?kind={kind}").select_one("a.card")["href"]
        for path in (editor, f"{editor}wording/", f"{editor}cards/?kind={kind}", card):
            me.page(path)
            me.post(path, {"name": ""})
        me.page(editor.replace("edit/", "sample/"))
    for kind in ("club", "class"):
        run_a_gathering(proofreader, kind)
    me.upload(b"{}")
    public = Guest("Мая").create("wanderers", "gm").share().url
    me.post(f"/report/?address={public}")
    me.get(f"/report/?address={public}&sent")
    me.post("/characters/", {"name": WORDS, "origin": WORDS})
    me.post("/me/", {"replace": ""})
    link = soup(me.post("/me/")).select_one("[data-private-link]")["value"]
    stranger.page(link.removeprefix("http://localhost"))
    stranger.client.post("/me/")  # without its token
    for game in GAMES.values():
        me.page(f"/rules/{game.slug}/")
        me.page(f"/samples/{game.slug}/")
        me.page(f"/samples/{game.slug}/replay/?step=9")
        me.post(f"/new/{game.slug}/?character={Character.objects.first().pk}")
        me.sit(me.post(f"/new/{game.slug}/one-device/")).page()
        me.sit(me.post(f"/new/{game.slug}/solo/")).post("entry/1/another/")
        me.page("host/")
        me.host("abandon")
        me.page()
        host, *others = guests = seated(proofreader, game, {})
        play_on(guests, random.Random(2), 8)
        read_the_story(host)
        stranger.get(host.url)
        for guest in (me, host, others[0]):
            for path in ("host/", "alerts/", "character/", "delete/", "entry/1/", "entry/999/"):
                guest.get(path)
            for path in (
                "move/",
                "say/",
                "take-back/",
                "pause/",
                "boundary/",
                "nudge/",
                "picture/",
                "picture/remove/",
                "portrait/",
                "cover/",
                "name/",
                "character/",
                "host/",
            ):
                guest.post(path, {"prompt": "?"}, htmx=True)
            guest.post("alerts/", {"url": "?"})
            guest.get("alerts/?saved")
            for path in (
                "entry/1/correct/",
                "entry/1/strike/",
                "entry/1/silence/",
                "voice/",
                "on-board/",
                "held/1/",
                "chapter/1/",
            ):
                guest.post(path, {"some": ""})
        proofreader.guest("Гость").get("/cookie/")
        back = f"/join/{host.session.invites.filter(revoked=False).first().token}/back/"
        stranger.get(waiting := stranger.post(back, {"seat": others[0].number})["Location"])
        host.page()
        host.post("let-in/", {"tool": "let_in"})
        host.post(
            "let-in/", {"target": host.session.seats.get(number=others[0].number).knocks.get().pk}
        )
        stranger.get(waiting)
        for invite in host.session.invites.all():
            host.get(f"/join/{invite.token}/")
        for tool in ("hand_over", "remove", "pass_hosting"):
            host.host(tool, host.number)
        host.host("hand_over", others[0].number)
        host.host("remove", others[-1].number)
        for path in ("", "host/", "story/?talk=on"):
            host.page(path)
        host.page("wording/")
        host.host("abandon")
        send_every_form(host, "again/")
        send_every_form(host, "go-on/")
        for path in ("story/", "attachment/0.mp3"):
            host.get(f"session/9/{path}")
        host.page()
        read_the_story(host)
    me.page("/")
    me.post(f"/characters/{Character.objects.first().pk}/forget/")
    assert set(routes(get_resolver().url_patterns)) - proofreader.routes <= WORDLESS
    assert not proofreader.escaped, proofreader.report
