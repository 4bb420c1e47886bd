"""The move card, under the story: what this seat can do now, with one thing to the fore.

This lays the offers out, and templates/table/offer.jinja draws each.
"""

from collections.abc import Mapping, Sequence

from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.attachments.limits import MOST_UPLOAD_BYTES
from games.render.fragments import Draw
from games.render.steps import Step, steps_of
from games.tables.table import PAUSED
from games.text.language import say
from rules.former_openings import fitted
from rules.frozen import Frozen
from rules.offers import Choice, Field, Fork, Offer

__all__ = ["Button", "Panel", "Placed", "has_more", "lead", "with_character"]

_MOST_EXAMPLES = 5


class Button(Frozen):
    label: str
    name: str = ""
    lenient: bool = False  # it lets a required field stay empty


class Panel(Frozen):
    """A choice with a short name, and the fields that are asked only for it."""

    choice: Choice
    fields: tuple[Field, ...]


class Parting(Frozen):
    """What every form of a fork shows under the passage, whichever of them holds it."""

    onward: str
    plain: str
    closed: bool = False
    paused: bool = False
    hint: str = ""
    warning: str = ""


class Placed(Frozen):
    offer: Offer
    place: str  # the classes that lay it out
    shown: bool  # unfolded
    primary: bool
    carrier: str  # the form whose text its button sends, if not its own
    parting: Parting | None = None
    recordings: bool = False  # its table takes them

    @property
    def id(self) -> str:
        return _id(self.offer)

    @property
    def paused(self) -> bool:
        return self.offer.closed == PAUSED

    @property
    def recording_bytes(self) -> int:
        """The largest recording that its form takes, or 0."""
        return MOST_UPLOAD_BYTES if self.recordings and can_be_told_aloud(self.offer) else 0

    @property
    def panels(self) -> tuple[Panel, ...]:
        first, *rest = self.offer.fields or (Field("", ""),)
        return tuple(
            Panel(choice, tuple(f for f in rest if f.when == ((first.name, choice.value),)))
            for choice in first.choices
            if choice.short
        )

    @property
    def picked(self) -> str:
        return next((p.choice.value for p in self.panels if not p.choice.closed), "")

    @property
    def fields(self) -> tuple[Field, ...]:
        return () if self.panels else tuple(f for f in self.offer.fields if f.kind != "button")

    @property
    def steps(self) -> tuple[Step, ...]:
        return steps_of(self.offer, forks=self.parting is not None)

    @property
    def buttons(self) -> tuple[Button, ...]:
        """The main one comes first, which is also the one that Enter presses."""
        fields = self.offer.fields
        excusing = {field.unless for field in fields}
        main, lesser = (
            [
                Button(f.label, f.name, f.name in excusing)
                for f in fields
                if f.kind == "button" and f.extra == extra
            ]
            for extra in (False, True)
        )
        plain = [] if main and main[0].label == self.offer.button else [Button(self.offer.button)]
        return (*main, *plain, *lesser)


def _id(offer: Offer) -> str:
    return f"{offer.name}-{offer.prompt}"


def _leads(offer: Offer) -> bool:
    return bool(offer.title) and not offer.aside and (not offer.closed or bool(offer.tab))


def _rank(offer: Offer) -> tuple[bool, ...]:
    """The first form is one that moves play on, which programs rely on. Folded asides come last."""
    if offer.due:
        return False, not offer.beside
    return True, offer.aside, offer.aside and bool(offer.title)


def lead(offers: Sequence[Offer]) -> Offer | None:
    return min(filter(_leads, offers), key=_rank, default=None)


def can_be_told_aloud(offer: Offer) -> bool:
    """In its own form, and not by carrying another's passage."""
    return any(field.unless == "aloud" for field in offer.fields)


def has_more(offers: Sequence[Offer]) -> bool:
    forks = _fork(offers) is not None
    return any(_is_rare(offer, forks=forks) for offer in offers)


def _fork(offers: Sequence[Offer]) -> Offer | None:
    return next((offer for offer in offers if offer.fork), None)


def _is_rare(offer: Offer, *, forks: bool) -> bool:
    """A bare button stays in view while it is awaited."""
    if not offer.title:
        return offer.aside and not (offer.due or offer.closed)
    return offer.aside and not (forks and offer.tab)


def _parting(plain: Offer, fork: Fork, offers: Sequence[Offer]) -> Parting:
    """A fork with one way on is skipped, so the button that would lead to it names that way."""
    tabs = [offer for offer in offers if offer.tab and offer is not plain]
    ways = [offer for offer in tabs if not offer.closed]
    why = next((offer.closed for offer in tabs if offer.closed and offer.closed != PAUSED), "")
    if not ways:
        return Parting(fork.button, plain.tab, True, bool(plain.closed), why)
    if ways[1:] or any(step.on_fork for step in ways[0].steps):
        return Parting(fork.button, plain.tab)
    (only,) = ways
    label = only.tab if only.steps[1:] else only.button
    return Parting(label, plain.tab, hint=why, warning=only.warning)


def _placed(
    offer: Offer,
    offers: Sequence[Offer],
    first: Offer | None,
    pair: Offer | None,
    parting: Parting | None,
    recordings: bool,
) -> Placed:
    """`first` leads the card, and `pair` is the offer whose button stands under its own."""
    titled, is_open = bool(offer.title), not offer.closed
    classes = {
        "lead": _leads(offer) and is_open,
        "awaited": offer.due and is_open,
        "first": offer is first,
        "beside": offer is pair,
        "small": not titled and offer is not pair,
        "aside": _is_rare(offer, forks=parting is not None),
        "closed": not is_open,
        "tabbed": parting and offer.tab,
        "plain": offer.fork,
    }
    place = " ".join([name for name, applies in classes.items() if applies])
    pair_is_due = bool(first and pair and pair.due and not first.due)
    primary = pair_is_due if offer is pair else titled and not (offer is first and pair_is_due)
    carrier = offer.beside and next((_id(o) for o in offers if o.name == offer.beside), "")
    parting = parting if offer.tab else None
    return Placed(offer, place, offer is first, primary, carrier, parting, recordings)


def laid_out(
    offers: Sequence[Offer], first: Offer | None, *, recordings: bool = False
) -> list[Placed]:
    """`first` is the one that `lead` picks."""
    beside = [o for o in offers if first and o.beside == first.name and not (o.aside or o.closed)]
    pair = beside[0] if beside else None
    plain = _fork(offers)
    parting = _parting(plain, plain.fork, offers) if plain and plain.fork else None
    ranked = sorted(offers, key=_rank)
    return [_placed(offer, offers, first, pair, parting, recordings) for offer in ranked]


def drawn(
    offers: Sequence[Offer], first: Offer | None, piece: Draw, *, recordings: bool = False
) -> str:
    laid = laid_out(offers, first, recordings=recordings)
    parts = [piece("table/offer.jinja", placed=placed) for placed in laid]
    if (plain := _fork(offers)) and plain.fork:
        question = piece("table/question.jinja", title=plain.fork.title)
        parts.insert(0, f'<div id="fork">{question}</div>')
    return SafeString(" ".join(['<div id="offers" class="offers">', *parts, "</div>"]))


def _answered(field: Field, texts: Sequence[str]) -> Field:
    """The first text fills the field in, and a few more stand in for its examples."""
    if not texts:
        return field if field.required else replace(field, default="")
    texts = [fitted(say(field.opening), text) for text in texts]
    examples = tuple(texts[1:_MOST_EXAMPLES]) or field.examples
    return replace(field, default=texts[0], examples=examples, extra=False)


def with_character(offer: Offer, answers: Mapping[str, Sequence[str]]) -> Offer:
    fields = (_answered(f, answers[f.name]) if f.name in answers else f for f in offer.fields)
    return replace(offer, fields=tuple(fields)) if offer.introduces else offer
