"""Getting to a table: opening one, or joining by invite."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import replace

from games import pace
from games.actions import characters, open_roles, returning, seating
from games.actions.transaction import Writer
from games.models import ANY_ROLE, GameSession, Invite, Seat
from games.packs import shelf
from games.tables.table import NOT_YOURS, Table
from games.text import direction
from games.text.language import current, say, speak
from games.views.common import as_typed, changing, count, game_or_404
from games.web import cookies, languages, one_time_keys
from rules import offers
from rules.core import Game, Role
from rules.messages import SPACE, _, joined
from rules.offers import Choice, Field
from rules.refusals import IllegalMove
from rules.words import UNSTORABLE

TITLE = Field(
    "title", _("Name this session"), "name", examples=(_("The Long Way Home"), _("Friday’s game"))
)
NAME = Field("name", _("Your name"), "name", hint=_("What your friends call you."))
_ONLY_HOST = Choice(
    "only-host", _("Only the host"), hints=(_("Invites the others and watches, with no seat."),)
)


def _host_url(table: Table) -> str:
    assert table.host is not None
    return table.host.url


def _role_field(game: Game[Any]) -> Field:
    roles = game.roles(offers.read(game.options, {}))
    choices = (*(Choice(role.name, role.label, hints=(role.blurb,)) for role in roles), _ONLY_HOST)
    return replace(offers.pick("role", _("Your role"), choices), default=roles[0].name)


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: HttpRequest, slug: str) -> HttpResponse:
    game, refusal = game_or_404(slug), ""
    basics: tuple[Field, ...] = (TITLE, NAME, _role_field(game))
    character = characters.owned(cookies.player_of(request), request.GET.get("character"))
    if character:  # the host starts in the role that has a character
        playing = _playing_role(game)
        basics = (TITLE, NAME, replace(basics[2], default=playing))
    basics = (*basics, pace.QUESTION)
    if request.method == "POST":
        count(request, "new sessions")
        try:
            values = offers.read(basics, request.POST.dict())
            options = offers.read(game.options, request.POST.dict())
            language = languages.for_new_table(request)
            played_in = direction.read(request.POST.get("played_in", ""))
            pack = shelf.for_table(game, request.POST.get("pack", ""), language)
        except IllegalMove as error:
            refusal = say(error)
        else:
            session = GameSession(
                id=one_time_keys.new_session_id(request),
                title=values["title"],
                options=options,
                language=language,
                played_in=played_in,
            )
            pace.choose(session, over_days=values["pace"] == "days")
            player, role, name = cookies.ensure_player(request), values["role"], values["name"]
            sitters = [] if role == _ONLY_HOST.value else [(role, name)]
            table = seating.open_table(
                session, game, player, sitters, character, pack=pack, host=name
            )
            return redirect(_host_url(table))
    context = {
        "game": game,
        "fields": as_typed(request, *basics),
        "options": as_typed(request, *game.options),
        "played_in": request.POST.get("played_in", ""),
        "character": character,
        **_packs(request, game),
        "refusal": refusal,
    }
    return render(request, "seating/create.html", context, status=422 if refusal else 200)


def _packs(request: HttpRequest, game: Game[Any]) -> dict[str, Any]:
    asked = request.POST.get("pack") or request.GET.get("pack", "")
    packs = shelf.labels(game, current(), cookies.player_of(request), asked)
    picked = next((pack for pack in packs if asked in ("", pack.key)), None)
    return {"packs": packs, "picked": picked}


def _playing_role(game: Game[Any]) -> str:
    roles = game.roles(offers.read(game.options, {}))
    return next((role for role in roles if role.has_character), roles[0]).name


@require_POST
def one_device(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    count(request, "new sessions")
    session = GameSession(
        id=one_time_keys.new_session_id(request),
        title=say(_("{game} on one device", game=game.title)),
        language=current(),
        options=offers.read(game.options, {}),
        one_device=True,
    )
    each = [(r.name, r.label) for r in game.roles(session.options) for _seat in range(r.fixed or 1)]
    sitters = [(role, say(name)) for role, name in game.one_device or each]
    table = seating.open_table(session, game, cookies.ensure_player(request), sitters)
    return redirect(_host_url(table))


@require_safe
def my_seat(request: HttpRequest, session: str) -> HttpResponse:
    table = Table.load(session)
    speak(table.session.locale)
    player = cookies.player_of(request)
    if mine := table.seats_of(player):
        return redirect(table.next_to_move(mine[0]).url)
    if host := table.seatless_host_for(player):
        return redirect(host.url)
    raise PermissionDenied(table.why_unseated(player) or NOT_YOURS)


def _awaited_back(table: Table, invite: Invite) -> list[Seat]:
    if invite.role == ANY_ROLE:
        return open_roles.awaited_back(table)
    return seating.awaited_back(table, invite)


def _why_closed(table: Table, invite: Invite, player: int | None) -> str:
    if invite.role == ANY_ROLE and not (invite.revoked or table.session.ending):
        return "" if open_roles.of(table, player) else open_roles.FULL
    return seating.why_not(table, invite)


def _open_role_field(table: Table, player: int | None, picked: str) -> Field:
    def choice(role: Role, seat: Seat | None) -> Choice:
        hints = [role.blurb]
        if seat and seat.stand_in:
            hints.append(_("You would take over from a stand-in."))
        elif seat and seat.name:
            hints.append(_("You would take over from {name}.", name=seat.name))
        return Choice(role.name, role.label, hints=tuple(hints))

    choices = [choice(way.role, way.seat) for way in open_roles.of(table, player)]
    names = [choice.value for choice in choices]
    default = picked if picked in names else next(iter(names), "")
    return Field("role", _("Your role"), "choice", choices=tuple(choices), default=default)


def _join(writer: Writer, invite: Invite, player: int, name: str, role: str) -> Seat:
    if invite.role != ANY_ROLE:
        return seating.join(writer, invite, player, name)
    invite.refresh_from_db(fields=["revoked"])  # now that the session is locked
    if reason := _why_closed(writer.table, invite, player):
        raise IllegalMove(reason)
    return open_roles.join_as(writer, role, player, name)


def _take_seat(request: HttpRequest, invite: Invite) -> Seat:
    count(request, "joins")
    pressed = request.POST.get("awaited", "")  # a name's button
    name, player = (
        pressed or NAME.read(request.POST.get("name", "")),
        cookies.ensure_player(request),
    )
    with changing(invite.session_id, one_time_keys.once(request)) as writer:
        mine, first = writer.table.seats_of(player), writer.sent_before_by()
        if first and (seat := next((s for s in mine if s.number == first), None)):
            return seat
        if first:
            raise IllegalMove(
                _("You have joined with this form before. Send it again to take a new seat.")
            )
        # The form says how many seats its page knew of, so a second one is never taken unawares.
        if mine and request.POST.get("held") != str(len(mine)):
            raise IllegalMove(
                _("You already have a seat at this table. Take another only if you mean to.")
            )
        roles = {seat.name: seat.role for seat in _awaited_back(writer.table, invite)}
        if pressed and pressed not in roles:
            raise IllegalMove(_("Someone has already come back as {name}.", name=pressed[:80]))
        role = roles[pressed] if pressed else request.POST.get("role", "")
        return _join(writer, invite, player, name, role)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    invites = Invite.objects.annotate(language=F("session__language"))
    invite = None if UNSTORABLE.search(token) else invites.filter(token=token).first()
    if invite is None:
        raise Http404(
            _(
                "This invite link is not known here. It may be mistyped or cut short, "
                "or its session was deleted. Ask the host to send it again."
            )
        )
    speak(invite.language)
    refusal = ""
    if request.method == "POST":
        try:
            return redirect(_take_seat(request, invite).url)
        except IllegalMove as error:
            refusal = say(error)
            invite.refresh_from_db()
    table = Table.load(invite.session_id)
    player = cookies.player_of(request)
    closed = _why_closed(table, invite, player)
    if invite.revoked:
        closed = joined((table.why_unseated(player), closed), SPACE)
    awaited = [seat.name for seat in _awaited_back(table, invite)]
    name = replace(NAME, default=awaited[0]) if awaited and invite.seat_id else NAME
    seat = next((seat for seat in table.seats if seat.pk == invite.seat_id), None)
    role = table.roles.get(invite.role)
    context = {
        "table": table,
        "role": role,
        "roles": None if role else _open_role_field(table, player, request.POST.get("role", "")),
        "host": table.host,
        "mine": table.seats_of(player),
        "field": as_typed(request, name)[0],
        "awaited": [] if invite.seat_id else awaited,
        "closed": closed,
        "too_late": closed and refusal and not (invite.revoked or table.session.ending),
        "invite": invite,
        "seats": returning.seats_to_ask_for(table, invite, player),
        "seat": seat,
        "promised": seat and table.promised(seat),
        "refusal": refusal,
    }
    status = 410 if invite.revoked else 409 if closed else 422 if refusal else 200
    return render(request, "seating/join.html", context, status=status)
