"""The host's page for a table's own wording."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods

from games.actions import rewording
from games.tables.visibility import Reader
from games.text.language import say
from games.views.common import changing, count_post
from games.web import cookies
from rules import wording
from rules.messages import Message, _
from rules.refusals import IllegalMove

__all__ = ["page"]


def rows(phrases: wording.Phrases, typed: Mapping[str, str]) -> dict[str, Any]:
    def row(phrase: Message) -> dict[str, Any]:
        name = wording.key(phrase)
        return {"name": name, "usual": phrase.pattern(translation), "value": typed.get(name, "")}

    return {"ritual": map(row, phrases.ritual), "others": map(row, phrases.others)}


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, session: str, number: int) -> HttpResponse:
    reader, refusal = Reader.admit(cookies.player_of(request), session, number), ""
    if not reader.is_host:
        raise PermissionDenied(_("Only the host can reword the table’s phrases."))
    typed = reader.session.wording
    if request.method == "POST":
        count_post(request, (session, number))
        typed = request.POST.dict()
        try:
            with changing(session) as writer:
                rewording.reword(writer, typed)
            return redirect(reader.url)
        except IllegalMove as error:
            refusal = say(error)
    context = {
        "reader": reader,
        **rows(reader.table.game.phrases, typed),
        "played_in": request.POST.get("played_in", reader.session.played_in),
        "refusal": refusal,
    }
    return render(request, "host/wording.html", context, status=422 if refusal else 200)
