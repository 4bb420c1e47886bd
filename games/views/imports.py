"""Importing a session from a file."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.actions import deleting
from games.heavy import children
from games.library.exports import archive, importing, parsing
from games.quotas import paying
from games.text.language import say
from games.views.common import count
from games.web import cookies, one_time_keys
from games.web.lanes import TRANSFERS, in_lane
from rules.messages import _
from rules.refusals import IllegalMove


def _read_and_keep(path: Path, session: str, cookie: str, payer: paying.Payer | None) -> str:
    with paying.paid_by(payer), archive.opened(path) as (data, files):
        game, export = parsing.read(data)
        return importing.keep(session, game, export, cookies.ensure_player_with(cookie), files).url


def _import(request: HttpRequest) -> str:
    """The address of the importer's new seat."""
    file: Any = request.FILES.get("file")
    if file is None:
        raise parsing.BadFile(_("Choose a file first: a session’s JSON export."))
    cookies.must_be_kept(request)
    paying.must_have_room()
    session = one_time_keys.new_session_id(request, hashlib.file_digest(file, "sha256").digest())
    # Parsed JSON takes up to a hundred times the room of its text.
    allowance = children.Allowance(
        importing.MOST_SECONDS, 500 + 100 * settings.IMPORT_BYTES // 2**20
    )
    path = Path(file.temporary_file_path())
    try:
        return children.run(
            allowance, _read_and_keep, path, session, cookies.cookie(request), paying.payer.get()
        )
    except children.TooHeavy:
        deleting.erase(session)  # a child that was stopped could not clear up
        raise


@in_lane(TRANSFERS, "POST")
@require_http_methods(["GET", "HEAD", "POST"])
def import_session(request: HttpRequest) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        count(request, "imports")
        try:
            return redirect(_import(request))
        except (parsing.BadFile, IllegalMove, children.TooHeavy) as error:
            refusal = say(error)
    return render(request, "home/import.html", {"refusal": refusal}, status=422 if refusal else 200)
