"""My characters."""

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.actions import characters
from games.actions.transaction import atomic
from games.attachments import shown
from games.library import titles
from games.models import Character, Seat, Sheet
from games.quotas import paying
from games.storage import erasing
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import say
from games.views.common import as_typed, changing, count_post, must_sit
from games.views.errors import refuse
from games.web import cookies
from rules import offers
from rules.messages import _, counted
from rules.offers import Field
from rules.refusals import IllegalMove
from rules.registry import GAMES

FIELDS = (
    Field("name", _("Name"), "name"),
    Field("origin", _("From which game?"), "name", required=False),
    Field("details", _("Who are they?"), "prose", required=False),
)


def _add(request: HttpRequest) -> None:
    count_post(request)
    values, player = offers.read(FIELDS, request.POST.dict()), cookies.ensure_player(request)
    with atomic():
        mine = Character.objects.filter(player_id=player)
        if mine.count() >= characters.MOST_CHARACTERS:
            raise IllegalMove(
                counted(
                    "You can keep {count} character. Forget one first.",
                    "You can keep {count} characters. Forget one first.",
                    characters.MOST_CHARACTERS,
                )
            )
        if not mine.filter(**values).exists():
            paying.for_upload(len("".join(values.values()).encode()))
            Character.objects.create(player_id=player, **values)


def _mine(player: int | None) -> QuerySet[Character]:
    """Each with a whole sheet for every session that it sits in."""
    whole = Sheet.objects.filter(
        character=OuterRef("character"), source=OuterRef("session_id"), answers__isnull=False
    )
    lacking = Seat.objects.filter(~Exists(whole), character__player_id=player or 0)
    for session in set(lacking.values_list("session_id", flat=True)):
        with atomic():
            characters.complete(Table.load(session, lock=True))
    return Character.objects.filter(player_id=player or 0).order_by("-pk")


def _sheets(character: Character) -> list[tuple[Sheet, Seat | None, str]]:
    """The newest first, each with its seat and its story's title if its owner still sits there."""
    seats = {(seat.session_id, seat.number): seat for seat in character.seats.all()}
    held = [(s, seats.get((s.source, s.seat or 0))) for s in list(character.sheets.all())[::-1]]
    return [(sheet, seat, titles.of(seat.session) if seat else "") for sheet, seat in held]


def _portrait(sheets: list[tuple[Sheet, Seat | None, str]]) -> str:
    """Its address, at the character's latest table."""
    seat = sheets[0][1] if sheets else None
    portrait = seat and shown.portrait(seat.session, seat.number)
    return seat.url + portrait.path if seat and portrait else ""


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            _add(request)
            return redirect("characters")
        except IllegalMove as error:
            refusal = say(error)
    seats = Seat.objects.select_related("session").defer("session__state", "session__undo")
    mine = _mine(cookies.player_of(request)).prefetch_related("sheets", Prefetch("seats", seats))
    context = {
        "characters": [(one, sheets := _sheets(one), _portrait(sheets)) for one in mine],
        "games": GAMES.values(),
        "fields": as_typed(request, *FIELDS),
        "refusal": refusal,
    }
    return render(request, "characters/page.html", context, status=422 if refusal else 200)


@require_POST
def forget(request: HttpRequest, character: int) -> HttpResponse:
    found = characters.owned(cookies.player_of(request), str(character))
    if found:
        with atomic():
            found.delete()
            erasing.after_commit()
    elif Character.objects.filter(pk=character).exists():  # or else it is the same press, twice
        raise Http404(_("You have no such character."))
    return redirect("characters")


@require_http_methods(["GET", "HEAD", "POST"])
def bring(request: HttpRequest, session: str, number: int) -> HttpResponse:
    """Fill a sheet that is yet to be written from one of my characters."""
    player = cookies.player_of(request)
    if request.method != "POST":
        must_sit(reader := Reader.admit(player, session, number))
        return render(
            request, "characters/bring.html", {"reader": reader, "characters": _mine(player)}
        )
    count_post(request, (session, number))
    with changing(session) as writer:
        seat = writer.table.seat_of(player, number)
        if not any(offer.introduces for offer in writer.table.offers(seat)):
            return refuse(request, _("This seat has no sheet left to write."), 422)
        asked = request.POST.get("character")
        seat.character = characters.owned(player, asked)
        if asked and seat.character is None:
            return refuse(request, _("You have no such character."), 422)
        seat.save(update_fields=["character"])
        writer.touch()
    return redirect(seat.url)
