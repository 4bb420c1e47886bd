"""A strike or a correction follows its words, by their id, into the other sessions of a saga."""

from collections.abc import Callable, Mapping, Sequence

from games.actions import striking
from games.actions.transaction import Writer, changing
from games.models import GameSession, Seat
from games.tables import quoting, sagas
from games.tables.events import Notice
from rules.saga import is_carried
from rules.words import Words

__all__: list[str] = []

Rewrite = Callable[[Writer, Mapping[str, str], str], None]  # within one session


def _carried(session: GameSession, texts: Mapping[str, str]) -> dict[str, str]:
    return {sagas.carried_id(session, words_id): text for words_id, text in texts.items()}


def _change(
    writer: Writer, texts: Mapping[str, str], mark: str, rewrite: Rewrite
) -> dict[str, str]:
    """Takes and returns texts by their carried ids. A strike adds the cards that quoted them."""
    table, session = writer.table, writer.session
    own = {sagas.own_id(session, words_id): text for words_id, text in texts.items()}
    shown = striking.texts_of(table, own)
    held = {*shown, *session.texts.filter(key__in=own).values_list("key", flat=True)}
    here = {words_id: text for words_id, text in own.items() if words_id in held}
    if not here:
        return {}
    if mark == "struck":
        here |= striking.reach(table, [Words(*one) for one in shown.items() if not here[one[0]]])
        writer.record(None, [Notice("struck", "passage")])
    else:
        for words_id, text in shown.items():
            quoting.follow_edit(session, words_id, text, here[words_id])
        writer.touch()
    writer.played = False
    rewrite(writer, here, mark)
    return _carried(session, here)


def onward(writer: Writer, texts: Mapping[str, str], mark: str, rewrite: Rewrite) -> None:
    session = writer.session
    if session.continued:
        later = sagas.sessions(session).filter(episode__gt=session.episode)
        reached = _carried(session, texts)
        for one in list(later.values_list("pk", flat=True)):
            with changing(one) as other:
                reached |= _change(other, reached, mark, rewrite)


def back(writer: Writer, seat: Seat, struck: Sequence[Words], rewrite: Rewrite) -> None:
    """From the first session in which this player could have struck the same words themselves."""
    session = writer.session
    texts = {words.id: "" for words in struck if is_carried(words)}
    if not (texts and session.saga):
        return
    earlier = sagas.sessions(session).filter(episode__lt=session.episode)
    theirs = Seat.objects.filter(session__in=earlier, player_id=seat.player_id or 0, number__gt=0)
    sat = set(theirs.values_list("session", flat=True))
    reached: dict[str, str] = {}
    for one in list(earlier.values_list("pk", flat=True)):
        if asked := (texts if one in sat else {}) | reached:
            with changing(one) as other:
                reached |= _change(other, asked, "struck", rewrite)
