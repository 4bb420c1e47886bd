"""The table being played, its readers, and what the test knows of them."""

import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from games.models import NO_SEAT, GameSession
from games.web import cookies
from tests.seams import markup
from tests.seams.faults import Fault, require
from tests.seams.pages import Page
from tests.seams.texts import ANYONE, TEACHER, Text, Texts, markers
from tests.support.guests import Guest, refusal


@dataclass(eq=False)
class Reader:
    """A seat in a browser, a host with no seat, or with no number, the public link."""

    browser: Guest
    url: str
    number: int | None
    keys: set[str]
    page: Page = None

    def __str__(self):
        if self.number == NO_SEAT:
            return "the host"
        return f"seat {self.number}" if self.number else "the link"


@dataclass
class Licence:
    """The words that this step may change, by their ids and by the markers that they quote."""

    ids: set[str] = field(default_factory=set)
    quoting: set[str] = field(default_factory=set)


class World:
    def __init__(self, seed, clock, receiver):
        self.rng, self.clock = random.Random(seed), clock
        self.texts, self.told = Texts(), []  # `told` has a line for everything done
        self.step, self.met = 0, Counter()
        self.log = None  # a handler, with the server's warnings
        self.receiver, self.chat, self.phones = receiver, None, {}  # phones are by browser
        self.readers, self.browsers = {}, []
        self.organiser = None  # the browser that hosts a gathering's table
        self.settings = {}  # as the host chose them
        self.session, self.seats, self.label = None, {}, ""
        self.sittings = {}  # by seat, a key that lasts as long as one person keeps it
        self.awaited = {}  # by seat, the name of someone who has yet to come back after an import
        self.voices = {}  # by a recording's token, the sitting of its teller
        self.said_yes = set()  # sessions and sittings whose voices the public link may play
        self.keys_elsewhere = {}  # by browser
        self.words, self.licence = {}, Licence()
        self.heard = []  # answers that have yet to be proofread, each with where it came from
        self.proofread = set()
        self._numbers = count(1)

    # Who is here

    def browser(self):
        self.browsers.append(Guest(f"Гость {next(self._numbers)}"))
        return self.browsers[-1]

    @property
    def seated(self):
        return [reader for reader in self.readers.values() if reader.number]

    @property
    def host(self):
        return self.readers[self.session.host]

    @property
    def waited_for(self):
        return [int(number) for number in self.session.waiting.split(",") if number]

    @property
    def people_waited_for(self):
        """Their names, by their sittings."""
        return {self.sitting(n): self.seats[n].name for n in self.waited_for if n in self.readers}

    @property
    def at_the_table(self):
        return {f"{self.label}: seated"}

    def whoever_holds(self, number):
        return {f"{self.label}: seat {number}"}

    def sitting(self, number):
        if number not in self.sittings:
            self.sittings[number] = f"sitting {next(self._numbers)}"
        return self.sittings[number]

    def vacate(self, number):
        """Whoever sits there next is someone else."""
        self.sittings.pop(number, None)
        self.awaited.pop(number, None)

    def keys_of(self, browser):
        mine = (reader.keys for reader in self.seated if reader.browser is browser)
        return {ANYONE}.union(*mine, self.keys_elsewhere.get(browser, ()))

    def move_to(self, url):
        """Everyone closes their page. `settle` then opens those of the table at this address."""
        self.close_pages()
        self.session = GameSession.objects.get(id=url.split("/")[2])
        self.label, self.words = self.label or self.session.id, {}

    def close_pages(self):
        for reader in self.readers.values():
            if reader.page:
                reader.page.disconnect()
        self.readers = {}

    # Asking and sending

    def tell(self, line):
        self.told.append(line)

    def get(self, reader, path=""):
        response = reader.browser.get(reader.url + path)
        require(response.status_code == 200, f"{_route(path)} answers {response.status_code}")
        return response

    def read(self, reader, path=""):
        html = self.get(reader, path).content.decode()
        self.must_be_allowed(html, reader.keys, _route(path), reader)
        if path:
            self.heard.append((html, _route(path)))
        return html

    def post(self, reader, path, values, *, may_refuse=False):
        """Returns whether it was accepted."""
        url = path if path.startswith("/") else reader.url + path
        shown = {k: v for k, v in values.items() if v and k not in ("csrfmiddlewaretoken", "key")}
        self.tell(f"{reader} posts {url.removeprefix(reader.url)} {shown}")
        response = reader.browser.post(url.partition("#")[0], values, htmx=True)
        what = values.get("move") or values.get("tool") or _route(url.removeprefix(reader.url))
        if response.status_code < 400:
            self.met[what] += 1
            return True
        reason = refusal(response) or markup.text_of(response.content.decode())
        self.tell(f"  refused: {reason}")
        require(may_refuse and response.status_code == 422, f"{what} is refused", reason)
        self.heard.append((response.content.decode(), f"the refusal of {what}"))
        return False

    def must_be_allowed(self, text, keys, where, reader):
        for marker in sorted(markers(text) - self.texts.allowed(keys)):
            at = text.lower().index(marker)
            raise Fault(
                f"{self.texts.why_hidden(marker)} reach {where}",
                f"{reader} can read {marker}: {text[max(at - 200, 0) : at + 100]}",
            )

    def wrote(self, reader, move, typed, audience):
        """Notes where each field's words landed. A field that the move doesn't read lands nowhere."""
        new = self._new_entries()
        for name, words in typed.items():
            if entry := next((e for e in new if words in e.data), None):
                text = Text(words, entry.sequence, set(audience), reader.number, move, name)
                self.texts.here.append(text)

    def _new_entries(self):
        return list(
            self.session.log.filter(sequence__gt=self.session.sequence).order_by("sequence")
        )

    # After a change

    def settle(self):
        """Brings the test's picture of the table, and every connected page, up to date."""
        self._note_opened_drafts()
        self.session = GameSession.objects.get(id=self.session.id)
        self.seats = {
            s.number: s for s in self.session.seats.filter(removed=False).order_by("number")
        }
        self._seat_readers(self.seats.pop(NO_SEAT, None))
        if self.chat:
            self.chat.note_waits(self.people_waited_for)
        for reader in self.readers.values():
            if reader.page is None:
                self.open_page(reader)
            if reader.page.line:
                for frame in reader.page.frames_until(self.session.sequence):
                    self.must_be_allowed(frame, reader.keys, "a frame", reader)

    def open_page(self, reader):
        reader.page = Page(self.read(reader))
        reader.page.connect(reader.browser, reader.url)

    def _note_opened_drafts(self):
        """An opened draft is a public copy, which is corrected and struck by itself."""
        drafts = [text for text in self.texts.here if text.move == "draft_crossroad"]
        for entry in self._new_entries() if drafts else ():
            for draft in drafts:
                if entry.kind == "crossroad" and not draft.struck and draft.typed in entry.data:
                    copy = Text(draft.typed, entry.sequence, {ANYONE}, entry.seat, "open_draft")
                    self.texts.here.append(copy)

    def _seat_readers(self, seatless_host):
        by_player = {_player(browser): browser for browser in self.browsers}
        held = {n: by_player[seat.player_id] for n, seat in self.seats.items() if seat.player_id}
        if seatless_host:
            held[NO_SEAT] = (
                by_player[seatless_host.player_id] if seatless_host.player_id else self.organiser
            )
        link = f"/watch/{self.session.share}/"
        for number, reader in list(self.readers.items()):
            if reader.browser is not held.get(number) if number is not None else reader.url != link:
                self._shut_out(self.readers.pop(number))
        if seatless_host and NO_SEAT not in self.readers:
            keys = {ANYONE, TEACHER} if self.session.in_class else {ANYONE}
            self.readers[NO_SEAT] = Reader(held[NO_SEAT], seatless_host.url, NO_SEAT, keys)
        for number, browser in held.items():
            if number not in self.readers:
                keys = (
                    {ANYONE, self.sitting(number)} | self.at_the_table | self.whoever_holds(number)
                )
                self.readers[number] = Reader(browser, self.seats[number].url, number, keys)
        if self.session.share and None not in self.readers and not self.session.ending:
            self.readers[None] = Reader(Guest(""), link, None, {ANYONE})

    def _shut_out(self, reader):
        if reader.page.line:
            for frame in reader.page.frames_until_shut_out():
                self.must_be_allowed(frame, {ANYONE}, "a lost seat's socket", reader)
            reader.page.disconnect()
        status = reader.browser.get(reader.url).status_code
        require(status in (403, 404), "a lost seat's page still opens", status)


def _player(browser):
    cookie = browser.client.cookies.get(cookies.COOKIE)
    return cookie and cookies.player_with(cookie.value)


def _route(path):
    return "".join(c for c in path.partition("?")[0] if not c.isdigit()) or "the table's page"
