"""The parts of a table's page. A page and a push are made of the very same HTML.

That HTML is the same for every browser that may see it, so it is cached by the values that
it shows. What differs by browser is left as a placeholder (see placeholders.py).
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.html import escape
from msgspec.structs import replace

from games.attachments import limits
from games.attachments.models import RECORDING
from games.models import ABANDONED, Seat
from games.render import ending, gatherings, knocks, move_card, overseen, people, pictures, solo
from games.render.fragments import game_template, piece, render, sheet_template
from games.render.invites import invite_links
from games.render.people import Person
from games.storage.encoding import decode_undo
from games.tables import dealing, private_talk
from games.tables.sheets import first_answers
from games.tables.table import Table
from games.tables.visibility import Reader
from rules.messages import _
from rules.offers import Stage

__all__ = ["Regions", "scenery"]


class Regions:
    """Renders one table for any of its readers, working out what they share only once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        game, state = table.game, table.state
        self.people = {seat.number: people.in_seat(table, seat) for seat in table.seats}
        self.chapter = _("Abandoned") if table.session.ending == ABANDONED else game.chapter(state)
        self.rows = {
            n: piece("table/person.jinja", person=p, me=False) for n, p in self.people.items()
        }
        self.awaited = [person for person in self.people.values() if person.due]
        self.writing = ending.still_writing(table) if table.session.ending else []
        self._told: dict[tuple[int, ...], str] = {}
        self.pictures = pictures.Fold(table)
        self.pause = table.pause
        self.all_paused = table.paused_with_all(self.pause)
        self.undo = decode_undo(table.session.undo)
        self.pause_button = piece("table/pause.html", paused=table.session.paused, pause=self.pause)
        self.common = {
            **scenery(table, state),
            "title": escape(table.title),
            "glance": piece("table/glance.html", glance=game.glance(state)),
        }

    def for_reader(self, reader: Reader, *, invites: bool = True) -> dict[str, str]:
        seat, session = reader.seat, self.table.session
        me = self.people.get(seat.number) if seat else None
        own_row = {me.number: piece("table/person.jinja", person=me, me=True)} if me else {}
        part, stage = me.part if me else "", self._stage(seat)
        chapter = self.table.own_chapter(seat) or self.chapter
        public = bool(reader.member and session.share)
        alone = self.table.played_solo
        regions = {
            **self.common,
            "heading": piece(
                "table/heading.html", chapter=chapter, part=part, public=public, host=reader.is_host
            ),
            "people": " ".join((self.rows | own_row).values()),
            "opening": piece("table/opening.html", lines=stage.opening, alone=alone)
            if stage.opening
            else "",
            "finale": ending.finales(self.table, seat),
            "move": self._move(reader, me, stage),
        }
        if reader.member is None:
            return regions
        if seat:
            channels = private_talk.channels(self.table, seat)
            regions["say"] = piece("table/say.html", channels=channels)
            regions["solo"] = solo.region(self.table) if alone and reader.is_host else ""
            regions["switch"] = self._switch(seat)
        regions["pause"] = self.pause_button if self.table.may_resume(reader.member) else ""
        regions |= gatherings.regions(self.table, reader.member)
        regions["tools"] = piece("table/tools.html", host=reader.is_host, solo=alone)
        hosting = reader.is_host and not session.ending
        regions["webhook"] = piece("alerts/webhook_fold.html") if hosting else ""
        if invites:  # they cost a query, so most pushes leave them as they are
            regions["invites"] = self._invites(reader)
            regions["knocks"] = knocks.region(reader)
        return overseen.regions(reader, regions, held=invites)

    def _switch(self, seat: Seat) -> str:
        """A tab for each of a player's seats. Alone, they know those by their characters."""
        table, mine = self.table, []
        if not (seats := table.seats_of(seat.player_id))[1:]:
            return ""
        for held in seats:
            portrait = table.game.portrait(table.state, held.in_rules) if table.solo else None
            person = self.people[held.number]
            mine.append(replace(person, name=portrait.name) if portrait else person)
        session = table.session.id
        return piece(
            "table/switch.html", mine=mine, me=seat.number, session=session, solo=table.solo
        )

    def _invites(self, reader: Reader) -> str:
        session = self.table.session
        full = session.one_device and not any(p.vacant for p in self.people.values())
        if not reader.is_host or session.ending or full:
            return ""
        alone = len(self.people) <= 1 and not session.circle[1:]
        needed = alone or any(p.vacant and not p.promised for p in self.people.values())
        links = invite_links(self.table)
        links["invites"] = [item for item in links["invites"] if not item["promised"]]
        return render("table/invites.html", **links, needed=needed)

    def _stage(self, seat: Seat | None) -> Stage:
        if self.table.session.ending == ABANDONED:
            return Stage(_("Abandoned"), _("The host has ended this game. Its story stays."))
        return self.table.game.stage(self.table.state, seat.in_rules if seat else None)

    def _move(self, reader: Reader, me: Person | None, stage: Stage) -> str:
        table, session, seat = self.table, self.table.session, reader.seat
        offers = dealing.offers(table, seat) if seat else ()
        if seat and any(o.introduces for o in offers) and seat.character:
            answers = first_answers(seat.character)
            offers = tuple(move_card.with_character(offer, answers) for offer in offers)
        due = me.due if me else ""
        waiting = [person for person in self.awaited if person is not me]
        prompt = due and next((f"{o.prompt} {due}" for o in offers if o.due == due), "")
        undo, lead = self.undo, move_card.lead(offers)
        may_undo = seat and table.may_take_back(seat, undo) and not session.paused
        recordings = limits.allowed(session, RECORDING)
        aloud = bool(recordings and lead and move_card.can_be_told_aloud(lead))
        fold = self.pictures.for_seat(seat, aloud=aloud) if seat else ""
        parts = (
            piece(
                "table/turn.jinja",
                due=due,
                prompt=prompt,
                waits=self._waits(waiting, busy=bool(due)),
                title=lead.title if lead else "",
                take_back=undo.first if undo and may_undo else 0,
                more=bool(fold or stage.ruling) or move_card.has_more(offers),
                invite=bool(me and me.host and any(p.vacant and not p.promised for p in waiting)),
            ),
            piece(
                "table/paused.html",
                resumes=bool(seat and table.may_resume(seat)),
                pause=self.pause,
                all=self.all_paused,
            )
            if session.paused
            else "",
            piece("table/stage.jinja", stage=replace(stage, opening=()), game=table.game.slug)
            if lead or session.ending in ("", ABANDONED)
            else "",
            move_card.drawn(offers, lead, piece, recordings=recordings),
            fold,
            piece("alerts/deadline.html", at=session.deadline) if session.deadline else "",
            self._meanwhile(seat, waiting) if seat and waiting and not due else "",
            ending.draw(
                table, seat, busy=bool(lead), writing=self.writing, host=reader.seatless_host
            )
            if session.ending
            else "",
        )
        return " ".join(filter(None, parts))

    def _waits(self, waiting: Sequence[Person], *, busy: bool) -> str:
        """Everyone who has no move is told the same, however many they are."""
        key = (busy, *(person.number for person in waiting if person.vacant or not busy))
        if key not in self._told:
            self._told[key] = people.waits(waiting, busy=busy)
        return self._told[key]

    def _meanwhile(self, seat: Seat, waiting: Iterable[Person]) -> str:
        """What a player can do about a wait."""
        session = self.table.session
        if not (session.alerting or session.over_days):
            return ""
        held = {
            other.number
            for other in self.table.seats
            if other.player_id not in (None, seat.player_id)
        }
        nudged = " ".join(str(person.number) for person in waiting if person.number in held)
        return piece(
            "alerts/meanwhile.html", nudged=nudged * session.alerting, slow=session.over_days
        )


def scenery(table: Table, state: Any) -> dict[str, str]:
    game, over = table.game, table.session.ending == ABANDONED and state is table.state
    portraits = pictures.portraits(table)
    sheet = piece(
        sheet_template(game.folder), sheet=game.sheet(state), over=over, portraits=portraits
    )
    return {
        "banner": piece(game_template(game.folder, "banner"), picture=game.banner(state)),
        "sheet": pictures.with_the_rest(sheet, table, portraits) if state is table.state else sheet,
    }
