"""What must hold after every step.

Each check takes the world and `some`, which picks the readers or downloads that a costly check
looks at: one at random after a step, and all of them at the end.
"""

import gzip
import re
from io import BytesIO
from zipfile import ZipFile

from bs4 import BeautifulSoup
from django.db import transaction

from games.tables.table import Table
from tests.seams import importing, markup, stored, table_settings
from tests.seams.faults import Fault, require, require_equal
from tests.seams.pages import Page
from tests.seams.texts import TEACHER, markers
from tests.seams.world import Licence
from tests.support import pseudo
from tests.support.guests import Guest

FOR_ANYONE = (
    "story/?talk=on",
    "replay/",
    "shape/",
    "cover.svg",
    "updates/?after=0",
    "export.md?talk=on",
    "export.html?talk=on",
    "export.epub?talk=on",
)
FOR_A_SEAT = ("host/", "alerts/", "character/", *importing.FILES)
FOR_A_BROWSER = ("/", "/characters/", "/search/?q=ж")
TYPED = ("Гость", "Имя")
# None of these is also a word of Spanish or German.
ENGLISH = re.compile(
    r"\b(the|and|you|your|with|of|is|to|for|it|this|that|what|who|struck|edited|taken)\b", re.I
)


def _connected(world):
    return [reader for reader in world.readers.values() if reader.page.line]


def _wanderers(world):
    return getattr(Table.load(world.session.id).state, "wanderers", ())


def _walking(world):
    return [wanderer for wanderer in _wanderers(world) if wanderer.standing == "walking"]


def somebody_can_move(world, some):
    if world.session.ending:
        return
    if world.session.paused:
        for reader in _connected(world):
            require("data-paused" in reader.page.regions["move"], "a reader is not told of a pause")
        return
    if not world.waited_for:
        party_has_gone = world.session.game == "wanderers" and not _walking(world)
        require(party_has_gone, "the table waits for nobody")
        invited = 'data-invite="wanderer"' in world.read(world.host, "host/")
        require(invited, "a table with no party has no invite")
    for number in world.waited_for:
        require(number in world.seats, "the table waits for a seat that is gone")
        seat = world.seats[number]
        if not (seat.player_id or seat.stand_in):
            invited = f'data-invite="{seat.role}"' in world.read(world.host, "host/")
            require(invited, "the table waits for an empty seat that has no invite")
    for reader in _connected(world):
        card, due = reader.page.regions["move"], reader.number in world.waited_for
        require(due == ("data-due=" in card), "a page is wrong about whose move it is", reader)
        require(not due or "data-move=" in card, "whoever is waited for has no move", reader)
        told = due or 'class="waiting"' in card or not world.waited_for
        require(told, "a page doesn't say who is waited for", reader)


def nobody_is_waited_for_who_has_left(world, some):
    """W20. Once the whole party has gone, though, one of them must come back."""
    if _walking(world) and not world.session.ending:
        left = {w.seat for w in _wanderers(world) if w.standing in ("leaving", "gone")}
        require(not left & set(world.waited_for), "a wanderer who has left is waited for")


def no_other_text_has_changed(world, some):
    before, licence = world.words, world.licence
    world.words, world.licence = stored.words(world.session), Licence()
    for (entry, id_), old in before.items():
        new = world.words.get((entry, id_))
        if new != old and id_ not in licence.ids:
            detail = f"in entry {entry}, {old!r} became {new!r}"
            require(markers(old) & licence.quoting, "other text has changed", detail)
            kept = markers(old) - licence.quoting
            require(new and kept <= markers(new), "words that only quoted a text are gone", detail)


def _opened(response):
    """The texts of a page or a download."""
    data = response.content
    if data.startswith(b"PK"):
        epub = ZipFile(BytesIO(data))
        if "game.json" in epub.namelist():
            return {"": epub.read("game.json").decode()}
        names = (
            n for n in epub.namelist() if n.endswith((".xhtml", ".opf", ".ncx", ".svg", ".png"))
        )
        return {name: epub.read(name).decode() for name in names}
    return {"": (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode()}


def _look_at(world, reader, path):
    where = path.partition("?")[0]
    if path == "replay/":
        path += f"?step={world.session.sequence * 7 % (len(reader.page.entries) + 1)}"
    parts = _opened(world.get(reader, path))
    for name, text in parts.items():
        world.must_be_allowed(text, reader.keys, where, reader)
        if where == "export.md":
            _must_not_be_english(world, pseudo.latin(text.splitlines()), where)
        elif name.endswith(".xhtml") or not (name or where in importing.FILES):
            world.heard.append((re.sub(r"<\?xml.*?\?>", "", text), where))
    if where in importing.FILES:  # which also shows that the test's own picture is right
        for text in world.texts.open_to(reader.keys):
            require(text.typed in parts[""], f"words of {text.move} are missing from {where}", text)


def hidden_words_stay_hidden(world, some):
    for reader in _connected(world):
        world.must_be_allowed(reader.page.html, reader.keys, "an open page", reader)
    readers = list(world.readers.values())
    places = [(r, path) for r in readers for path in FOR_ANYONE + FOR_A_SEAT * bool(r.number)]
    for reader, path in some(places):
        _look_at(world, reader, path)
    for browser, path in some([(r.browser, path) for r in world.seated for path in FOR_A_BROWSER]):
        text = markup.text_of(browser.text(path))
        world.must_be_allowed(text, world.keys_of(browser), path, browser.name)


def a_voice_reaches_the_link_only_by_its_owners_word(world, some):
    for recording in some(list(world.session.attachments.filter(kind="recording"))):
        entry = world.session.log.get(sequence=recording.sequence)
        said_yes = (world.session.id, world.voices.get(recording.token)) in world.said_yes
        for reader in world.readers.values():
            path = f"{reader.url}attachment/{recording.token}.mp3"
            fetched = reader.browser.get(path).status_code == 200
            if reader.number or recording.token in world.voices:  # and not an imported one
                hears_all = bool(reader.number) or TEACHER in reader.keys
                may = hears_all or (said_yes and not entry.withdrawn)
                require(fetched == may, "a recording has the wrong listeners", f"{reader}, {entry}")
            shown = reader.page.line and recording.token in reader.page.html
            require(fetched or not shown, "a page shows a recording that it can't play", reader)


def alerts_tell_no_story(world, some):
    messages = world.chat.unread() if world.chat else []
    messages += [f"{m['title']} {m['body']}" for p in world.phones.values() for m in p.messages]
    for message in messages:
        require(not markers(message), "players' words reach an alert", message)
        _must_not_be_english(world, pseudo.latin([message]), "an alert")


def _finds(world, reader, marker):
    return 'class="matches"' in world.get(reader, f"search/?q={marker}").content.decode()


def search_finds_the_book_and_nothing_hidden(world, some):
    typed = markers(" ".join(text.typed for text in world.texts.here))
    for reader in some(list(world.readers.values())):
        for marker in sorted(typed - world.texts.allowed(reader.keys))[-2:]:
            why = world.texts.why_hidden(marker)
            require(not _finds(world, reader, marker), f"search finds {why}", f"{reader}: {marker}")
        book = world.get(reader, "story/").content.decode()
        for marker in some(sorted(markers(book)))[:5]:
            detail = f"{reader}: {marker}"
            require(_finds(world, reader, marker), "search misses what the book shows", detail)


def an_ending_is_shown_once_it_has_come(world, some):
    told = world.session.ending not in ("", "abandoned")
    for reader in _connected(world):
        shown = reader.page.regions["finale"].count(" data-last")
        require(shown == told, "a page is wrong about the ending", f"{reader} has {shown}")


def the_book_credits_only_what_people_typed(world, some):
    """Whatever they type as a name begins with one of `TYPED`."""
    for reader in some(list(world.readers.values())):
        book = BeautifulSoup(world.get(reader, "story/").content, "html.parser")
        title, byline = book.select_one(".cover h1").text, book.select_one(".cover .byline")
        pack = world.settings.get("pack")
        require(not (pack and title.startswith(pack)), "a book has its pack's name", title)
        for seat in world.seats.values():
            if seat.name:
                credited = bool(byline) and seat.name in byline.text
                detail = f"{seat.name!r} in {byline}"
                require(credited == seat.name.startswith(TYPED), "a byline is wrong", detail)


def a_live_page_equals_a_reloaded_one(world, some):
    # Once the game is over, the link leads to the book.
    for reader in some([r for r in _connected(world) if r.number or not world.session.ending]):
        live, fresh = reader.page, Page(world.read(reader))
        world.heard += [
            (html, "the table's page") for html in (fresh.rest, *fresh.regions.values())
        ]
        world.heard += [(html, "an entry") for html in fresh.entries.values()]
        for name in sorted(live.regions.keys() | fresh.regions.keys()):
            pair = (markup.without_tokens(page.regions.get(name, "")) for page in (live, fresh))
            require_equal(*pair, f"a live page differs in '{name}'")
        for number, html in fresh.entries.items():
            both = map(markup.without_tokens, (live.entries.get(number, ""), html))
            require_equal(*both, "a live page differs in an entry")
        for number in live.entries.keys() - fresh.entries.keys():
            html = live.entries[number]
            stream = re.search(r'data-stream="\w+"|$', html)[0]
            paged_out = all(n > number for n, shown in fresh.entries.items() if stream in shown)
            require(paged_out or not markup.text_of(html), "a live page keeps an entry", html)
        pair = (markup.text_of(page.rest) for page in (live, fresh))
        require_equal(*pair, "a live page differs outside its regions")


def an_export_imports_to_an_equal_table(world, some):
    table_settings.must_be(world.session, world.settings, "a step")
    for reader, kind in some([(r, kind) for r in world.seated for kind in importing.FILES])[:2]:
        with transaction.atomic():
            importing.import_copy(world, reader, kind, Guest(""))
            transaction.set_rollback(True)


def _must_not_be_english(world, texts, where):
    """In the made-up language any Latin letter gives English away, and in a real one its words do."""
    language = world.session.language
    for text in sorted(texts) if language != "en" else ():
        if language == pseudo.CODE or ENGLISH.search(re.sub(r"https?://\S+|{\w+}", "", text)):
            raise Fault(f"English is in {where}", f"at a table in {language}: {text!r}")


def no_english_is_on_another_table(world, some):
    heard, world.heard = world.heard, []
    for html, where in heard if world.session.language != "en" else ():
        if "<" in html and (plain := markup.without_tokens(html)) not in world.proofread:
            world.proofread.add(plain)
            _must_not_be_english(world, pseudo.escaped(plain), where)


def the_server_logs_no_failure(world, some):
    """A push or a job may fail without failing any request."""
    for record in world.log.buffer:
        raise Fault(f"the server logs {record.msg!r}", world.log.format(record))


CHECKS = (
    the_server_logs_no_failure,
    somebody_can_move,
    nobody_is_waited_for_who_has_left,
    no_other_text_has_changed,
    hidden_words_stay_hidden,
    a_voice_reaches_the_link_only_by_its_owners_word,
    alerts_tell_no_story,
    search_finds_the_book_and_nothing_hidden,
    an_ending_is_shown_once_it_has_come,
    the_book_credits_only_what_people_typed,
    a_live_page_equals_a_reloaded_one,
    an_export_imports_to_an_equal_table,
    no_english_is_on_another_table,  # last, since it reads what the others fetched
)
