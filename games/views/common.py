from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from games.actions import transaction
from games.render.stamps import Stamp
from games.tables.visibility import Reader
from games.text import language, names
from games.views import downloads
from games.web import cookies, origins, rates
from rules.core import Game
from rules.messages import _
from rules.offers import Field
from rules.registry import GAMES

__all__ = [
    "View", "as_typed", "changing", "count", "count_post", "for_reader", "game_or_404",
    "stamp", "wants_fragment",
]  # fmt: skip

View = Callable[..., HttpResponse]
NO_SUCH_TOOL = _("There is no such tool. Reload the page.")


def for_reader(view: View) -> View:
    """Passes the view its Reader, once the cookie or the share link has let them in."""

    @require_safe
    @wraps(view)
    def admitted(
        request: HttpRequest, session: str = "", number: int = 0, share: str = "", **more: Any
    ) -> HttpResponse:
        return view(
            request, Reader.admit(cookies.player_of(request), session, number, share), **more
        )

    return admitted


def must_host(reader: Reader) -> None:
    if not reader.is_host:
        raise PermissionDenied(_("Only the host can do that."))


def must_sit(reader: Reader) -> None:
    """A host who doesn't play is let in at a seat's addresses too."""
    if reader.seat is None:
        raise PermissionDenied(_("Only someone with a seat can do that."))


@contextmanager
def changing(session: str, key: str | None = None) -> Iterator[transaction.Writer]:
    """A change to a table. From here on, the request is answered in the table's language."""
    with transaction.changing(session, key) as writer:
        language.speak(writer.session.locale)
        yield writer


def count(request: HttpRequest, what: str) -> None:
    rates.count_browser(what, request.META.get("REMOTE_ADDR", ""), cookies.sent(request))


def count_post(request: HttpRequest, seat: object = "") -> None:
    rates.count("posts", f"{cookies.cookie(request)} {seat}")


def stamp(request: HttpRequest, reader: Reader) -> Stamp:
    origin = origins.origin_of(request)
    return Stamp(
        reader.url, get_token(request), origin, origins.is_local(origin), reader.session.language
    )


def download_headers(reader: Reader, extension: str) -> dict[str, str]:
    return downloads.saved_as(f"{names.file_name(reader.table.title)}.{extension}")


def game_or_404(slug: str) -> Game[Any]:
    if slug not in GAMES:
        raise Http404(_("Wayside has no game of that name."))
    return GAMES[slug]


def as_typed(request: HttpRequest, *fields: Field) -> tuple[Field, ...]:
    """For a form that comes back with a refusal."""
    return tuple(replace(f, default=request.POST.get(f.name, f.default)) for f in fields)


def wants_fragment(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"  # `request.htmx` copies every header
