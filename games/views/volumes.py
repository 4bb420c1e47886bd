"""A volume's files. A saga's are at the addresses of each of its sessions' own."""

from django.http import HttpRequest, HttpResponse

from games.library.book import covers, volumes
from games.library.book.volumes import Plan
from games.library.exports.markdown import to_markdown
from games.text.language import speaking
from games.views import long_reads

__all__: list[str] = []


def _html(plan: Plan, talk: bool, ornaments: bool, play: str) -> str:
    return volumes.to_html(volumes.compose(plan, talk=talk, ornaments=ornaments), play)


def _epub(plan: Plan, talk: bool, ornaments: bool, play: str) -> bytes:
    return volumes.to_epub(volumes.compose(plan, talk=talk, ornaments=ornaments), play)


def _markdown(plan: Plan, talk: bool, ornaments: bool, play: str) -> str:
    told = []
    for source in plan.sources:
        with speaking(source.reader.session.locale):
            told.append(to_markdown(source.reader, talk=talk))
    return "\n".join(told)


def _cover(plan: Plan) -> bytes:
    return covers.png(plan.picture())


_FILES: dict[str, tuple[str, long_reads.Draw]] = {
    "html": (long_reads.HTML, _html),
    "epub": ("application/epub+zip", _epub),
    "md": ("text/markdown; charset=utf-8", _markdown),
}


def download(
    request: HttpRequest,
    plan: Plan,
    extension: str,
    *,
    talk: bool = False,
    ornaments: bool = True,
    play: str = "",
) -> HttpResponse:
    kind, draw = _FILES[extension]
    return long_reads.volume_file(request, plan, kind, extension, draw, talk, ornaments, play)


def cover(request: HttpRequest, plan: Plan) -> HttpResponse:
    return long_reads.volume_file(request, plan, "image/png", "", _cover)
