"""What a stand-in GM owes the party in reply to what they have said and done."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import regex

from rules import questions
from rules.events import Event
from rules.messages import Catalogue, within
from rules.quotes import unstopped
from rules.stand_ins import Sight
from rules.wanderers import events
from rules.wanderers.cards import words_of
from rules.wanderers.state import State
from rules.words import Words

__all__: list[str] = []

_OPEN = within(
    "all the words that make a question more than a yes-or-no one, with spaces between",
    "who whom whose what which when where why how or",
)


class Reply(NamedTuple):
    kind: str
    blanks: dict[str, Words | None]


def is_open(question: str, catalogue: Catalogue) -> bool:
    words = "|".join(map(regex.escape, _OPEN.say(catalogue).split()))
    return bool(regex.search(rf"(?i)(?<!\p{{Latin}})(?:{words})(?!\p{{Latin}})", question))


def _is_put_to(question: str, names: Iterable[str]) -> bool:
    """Whether it calls one of them by name, as "Bryn, have you any rope?" does."""
    clauses = {clause.strip(' "').casefold() for clause in re.split("[,、]", question)}
    return any(name.casefold() in clauses for name in names if name)


def _told(event: Event) -> tuple[Words | None, Words | None]:
    """Which wanderer speaks, and their words. A deed asks only if it ends with the question."""
    if isinstance(event, events.StatementUsed):
        asks = event.effect != "lore" and event.text and questions.ends_with_one(event.text.text)
        return event.action.wanderer, event.text if asks else None
    if isinstance(event, events.Spoke | events.BurdenAccepted | events.Narrated):
        return event.wanderer, event.text
    return None, None


def _about(state: State, name: Words | None) -> dict[str, Words | None]:
    return words_of(next((w for w in state.wanderers if name and w.name.id == name.id), None))


def _to_a_question(sight: Sight[State], event: Event) -> Reply | None:
    asker, words = _told(event)
    question = questions.last_in(words.text) if asker and words else ""
    others = (w.name.text for w in sight.state.party if asker and w.name.id != asker.id)
    if not question or _is_put_to(question, others):
        return None
    # A statement has had its effect, which an oracle's "no" would contradict.
    for_a_clue = isinstance(event, events.StatementUsed) or is_open(question, sight.hand.catalogue)
    return Reply("clue" if for_a_clue else "oracle", _about(sight.state, asker))


def _to_a_statement(state: State, used: events.StatementUsed) -> Reply | None:
    if used.relieved:
        return Reply("relief", _about(state, used.relieved))
    statement = {"statement": unstopped(used.statement)}
    handles = used.effect == "handle"
    return Reply("answer", _about(state, used.action.wanderer) | statement) if handles else None


def owed(sight: Sight[State]) -> Reply | None:
    """The oldest that it has yet to give at this crossroad. Each of the GM's passages gives one.

    A conflict gets one complication, for the first thing said or done that leaves it standing.
    """
    state, here = sight.state, sight.since(events.CrossroadOpened)
    replies: list[Reply] = []
    to_complicate, in_action = len(here) < len(sight.log), False

    def owe(reply: Reply | None) -> bool:
        if reply is None or not any(sight.hand.quoting(reply.blanks).draw(reply.kind)):
            return False
        replies.append(reply)
        return True

    for seat, event in here:
        if isinstance(event, events.Narrated) and (seat, event.setting) == (sight.seat, "GM"):
            del replies[:1]
        elif isinstance(event, events.StatementUsed):
            in_action = event.effect == "lore"
            if event.effect == "handle":
                to_complicate = False
                replies[:] = [r for r in replies if r.kind not in ("complication", "answer")]
            if not owe(_to_a_question(sight, event)):
                owe(_to_a_statement(state, event))
        else:
            finished = isinstance(event, events.BurdenPlaced | events.LoreLearned)
            in_action = isinstance(event, events.BurdenAccepted) or (in_action and not finished)
            spoke = isinstance(event, events.Spoke) and not in_action
            if not owe(_to_a_question(sight, event)) and to_complicate and (finished or spoke):
                to_complicate = False
                owe(Reply("complication", {}))
    return replies[0] if replies else None
