"""Looking through packs, and making one's own."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.actions.transaction import atomic
from games.heavy import children
from games.models import Upload
from games.packs import files, shelf, spreadsheets
from games.packs.worksheets import COPY_THE_CARDS
from games.text.language import current, say
from games.text.names import file_name
from games.views import downloads
from games.views.common import count, count_post
from games.views.wording import rows
from games.web import cookies, origins
from games.web.lanes import LONG_READS, TRANSFERS, in_lane
from rules.cards import Pack
from rules.messages import SPACE, _, joined
from rules.refusals import IllegalMove
from rules.registry import GAMES

__all__ = ["GONE", "delete", "every", "file", "one"]

GONE = _("There is no such pack here. Its link may be cut short, or its maker has deleted it.")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FOR_A_FILE = children.Allowance(seconds=30, megabytes=500)


def _uploaded(request: HttpRequest) -> Pack:
    count(request, "packs")
    file: Any = request.FILES.get("file")
    if file is None:
        raise IllegalMove(_("Choose a file first: a pack as CSV or .xlsx."))
    try:
        return children.run(
            _FOR_A_FILE, files.read, file.read(spreadsheets.MOST_BYTES + 1), file.name
        )
    except children.TooHeavy as error:
        raise IllegalMove(joined((error.args[0], COPY_THE_CARDS), SPACE)) from None


def found(key: str) -> Pack:
    pack = shelf.find(key, current())
    if pack is None:
        raise Http404(GONE)
    return pack


def mine(request: HttpRequest, key: str) -> Upload | None:
    uploads = Upload.objects.filter(token=key, player_id=cookies.player_of(request) or 0)
    return uploads.defer("cards").first()


def must_be_mine(request: HttpRequest, key: str) -> Upload:
    if upload := mine(request, key):
        return upload
    found(key)
    raise PermissionDenied(_("Only its maker can change a pack. Make a copy of your own."))


@in_lane(TRANSFERS, "POST")
@require_http_methods(["GET", "HEAD", "POST"])
def every(request: HttpRequest) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            pack, player = _uploaded(request), cookies.ensure_player(request)
            with atomic():
                return redirect("pack", shelf.add(player, pack).token)
        except IllegalMove as error:
            refusal = say(error)
    me = cookies.player_of(request)
    context = {
        "shelves": [(g, shelf.labels(g, current(), me)) for g in GAMES.values() if g.cards],
        "refusal": refusal,
        "most_cards": files.MOST_CARDS,
        "most_megabytes": spreadsheets.MOST_BYTES >> 20,
    }
    return render(request, "packs/every.html", context, status=422 if refusal else 200)


@in_lane(TRANSFERS, "POST")
@require_http_methods(["GET", "HEAD", "POST"])
def one(request: HttpRequest, key: str) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        upload = must_be_mine(request, key)
        try:
            changed = _uploaded(request)
            with atomic():
                shelf.change(upload, changed)
            return redirect(request.path)
        except IllegalMove as error:
            refusal = say(error)
    count(request, "long reads")
    pack = found(key)
    game = GAMES[pack.game]
    assert game.cards is not None
    kinds = [(k, [card for card in pack.cards if card.kind == k.name]) for k in game.cards.kinds]
    phrases = rows(game.phrases, dict(pack.wording))
    solo = game.stand_ins and game.stand_ins.manner(game.stand_ins.solo.manners[0])
    context = {
        "key": key,
        "pack": pack,
        "game": game,
        "kinds": [(kind, cards) for kind, cards in kinds if cards],
        "wording": [row for part in phrases.values() for row in part if row["value"]],
        "borrowed": [kind for kind, cards in kinds if not any(map(kind.is_sure, cards))],
        "manners": [m for m in game.stand_ins.manners if solo and m.role == solo.role]
        if game.stand_ins
        else [],
        "solo": solo,
        "mine": mine(request, key),
        "link": origins.origin_of(request) + request.path,
        "refusal": refusal,
    }
    return render(request, "packs/one.html", context, status=422 if refusal else 200)


def _download(pack: Pack, data: bytes, extension: str, kind: str) -> HttpResponse:
    name = f"{file_name(pack.name, 'pack')}.{extension}"
    return HttpResponse(data, kind, headers=downloads.saved_as(name))


@require_safe
def file(request: HttpRequest, key: str) -> HttpResponse:
    count(request, "long reads")
    pack = found(key)
    return _download(pack, files.write(pack), "csv", "text/csv; charset=utf-8")


@in_lane(LONG_READS)
@require_safe
def workbook(request: HttpRequest, key: str) -> HttpResponse:
    count(request, "long reads")
    pack = found(key)
    return _download(pack, children.run(_FOR_A_FILE, files.write_workbook, pack), "xlsx", _XLSX)


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    count_post(request)
    with atomic():
        must_be_mine(request, key).delete()
    return redirect("packs")
