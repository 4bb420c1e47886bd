"""Copying a pack, changing it in the browser, and trying it by a dealt sample."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import replace

from games.actions.transaction import atomic
from games.packs import editing, files, samples, worded
from games.packs.headers import PARTS
from games.text.language import catalogue, current, say, speaking
from games.views.common import View, count, count_post
from games.views.errors import refuse
from games.views.packs import found, mine, must_be_mine
from games.views.wording import rows
from games.web import cookies
from rules.cards import Card, Kind, Pack
from rules.messages import Locale, _
from rules.offers import Field
from rules.refusals import IllegalMove
from rules.registry import GAMES
from rules.words import with_gap

__all__: list[str] = []


@require_POST
def copy(request: HttpRequest, key: str) -> HttpResponse:
    count(request, "packs")
    pack, player = found(key), cookies.ensure_player(request)
    try:
        with atomic():
            return redirect("edit-pack", editing.copy(player, pack).token)
    except IllegalMove as error:
        return refuse(request, say(error), 422)


@require_safe
def sample(request: HttpRequest, key: str) -> HttpResponse:
    count(request, "long reads")
    pack, asked = found(key), request.GET.get("deal", "")[:9]
    number = int(asked) if asked.isdecimal() else 1
    wanted = editing.find(pack, request.GET.get("card", ""))
    lines = samples.deal(pack, str(number), wanted)
    context = {
        "lines": [(line, line.card and editing.card_id(line.card)) for line in lines],
        "wanted": wanted,
        "missing": wanted and all(line.card != wanted for line in lines),
        "next": number + 1,
        "mine": mine(request, key),
    }
    return _page(request, "sample", key, pack, context)


def _for_its_maker(view: View) -> View:
    """Passes the view the pack as it is now."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def admitted(request: HttpRequest, key: str) -> HttpResponse:
        if request.method == "POST":
            count_post(request)
        else:
            count(request, "long reads")
        must_be_mine(request, key)
        return view(request, key, found(key))

    return admitted


def _page(
    request: HttpRequest, name: str, key: str, pack: Pack, context: dict[str, Any]
) -> HttpResponse:
    context |= {"key": key, "pack": pack, "game": GAMES[pack.game]}
    status = 422 if context.get("refusal") else 200
    return render(request, f"packs/{name}.html", context, status=status)


def _change(key: str, how: Callable[[Pack], Pack]) -> None:
    with atomic():
        editing.change(key, how)


def _saved(route: str, key: str, draft: str, **query: str) -> HttpResponse:
    """The page that it leads to lets go of the browser's draft."""
    return redirect(reverse(route, args=[key], query=query | {"saved": draft}))


@_for_its_maker
def overview(request: HttpRequest, key: str, pack: Pack) -> HttpResponse:
    name, about = request.POST.get("name", pack.name), request.POST.get("about", pack.about)
    refusal = ""
    if request.method == "POST":
        try:
            name, about = files.read_name(name, about)
            _change(key, lambda now: replace(now, name=name, about=about))
            return _saved("edit-pack", key, "name")
        except IllegalMove as error:
            refusal = say(error)
    sizes = Counter(card.kind for card in pack.cards)
    kinds = [(kind, sizes[kind.name]) for kind in editing.kinds(pack).values()]
    context = {"name": name, "about": about, "kinds": kinds, "refusal": refusal}
    return _page(request, "editor/overview", key, pack, context)


@_for_its_maker
def wording(request: HttpRequest, key: str, pack: Pack) -> HttpResponse:
    typed, refusal = dict(pack.wording), ""
    if request.method == "POST":
        typed = request.POST.dict()
        try:
            _change(key, lambda now: replace(now, wording=worded.read(now.game, typed)))
            return _saved("edit-pack", key, "wording")
        except IllegalMove as error:
            refusal = say(error)
    context = rows(GAMES[pack.game].phrases, typed) | {"refusal": refusal}
    return _page(request, "editor/wording", key, pack, context)


def _kind(request: HttpRequest, pack: Pack) -> Kind:
    if kind := editing.kinds(pack).get(request.GET.get("kind", "")):
        return kind
    raise Http404(_("This game has no such kind of card."))


def _listed(pack: Pack, wanted: Callable[[Card], bool]) -> list[dict[str, Any]]:
    kinds, led = editing.kinds(pack), editing.sets_led(pack, pack.cards) | {""}
    return [
        {"card": c, "id": editing.card_id(c), "kind": kinds[c.kind], "stranded": c.set not in led}
        for c in pack.cards
        if wanted(c)
    ]


def _opening(field: Field) -> str:
    return with_gap(say(field.opening)) if field.opening else ""


def _remove(key: str, kind: Kind, which: Callable[[Card], bool]) -> HttpResponse:
    _change(key, lambda now: editing.without(now, list(filter(which, now.cards))))
    return redirect(reverse("edit-cards", args=[key], query={"kind": kind.name}))


@_for_its_maker
def cards(request: HttpRequest, key: str, pack: Pack) -> HttpResponse:
    """Those of one kind. A post removes them all."""
    kind, refusal = _kind(request, pack), ""
    own = [card for card in pack.cards if card.kind == kind.name]
    shown = editing.card_id(Card(kind.name, tuple(map(editing.card_id, own))))
    if request.method == "POST":
        try:
            if own and request.POST.get("target") != shown:
                raise IllegalMove(_("These cards have changed. Look through them again first."))
            return _remove(key, kind, set(own).__contains__)
        except IllegalMove as error:
            refusal = say(error)
    listed = _listed(pack, lambda card: card.kind == kind.name)
    context = {
        "kind": kind,
        "cards": listed,
        "saved": next((row for row in listed if row["id"] == request.GET.get("card")), None),
        "borrows": not any(map(kind.is_sure, own)),
        "shown": shown,
        "going": len(editing.going_with(pack, own)) - len(own),
        "refusal": refusal,
    }
    return _page(request, "editor/cards", key, pack, context)


@_for_its_maker
def card(request: HttpRequest, key: str, pack: Pack) -> HttpResponse:
    """A new one, unless the address names one."""
    kind, asked, refusal = _kind(request, pack), request.GET.get("card", "")[:16], ""
    old, draft = editing.find(pack, asked), asked or kind.name
    cells = dict(zip(PARTS, old.parts, strict=False)) | {"Set": old.set} if old else {}
    try:
        if "remove" in request.POST:
            return _remove(key, kind, lambda card: card == old)
        if request.method == "POST":
            cells = {h: request.POST.get(h, "") for h in (*PARTS[: len(kind.parts)], "Set")}
            new = files.read_card(pack.game, kind, cells, catalogue())
            _change(key, lambda now: editing.with_card(now, new, asked))
            return _saved("edit-cards", key, draft, kind=kind.name, card=editing.card_id(new))
    except IllegalMove as error:
        refusal = say(error)
    with speaking(Locale(current(), pack.wording)):
        parts = [
            {"header": h, "field": f, "text": cells.get(h, ""), "opening": _opening(f)}
            for h, f in zip(PARTS, kind.parts, strict=False)
        ]
    context = {
        "kind": kind,
        "old": old,
        "gone": asked and not old,
        "draft": draft,
        "parts": parts,
        "set": cells.get("Set", ""),
        "sets": sorted(editing.sets_led(pack, pack.cards)),
        "cards": _listed(pack, lambda c: c != old and c.set == old.set) if old and old.set else [],
        "going": len(editing.going_with(pack, [old])) - 1 if old else 0,
        "refusal": refusal,
    }
    return _page(request, "editor/card", key, pack, context)
