"""A gathering's anthology, for its organisers and guests."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.attachments.models import Attachment
from games.gatherings import anthology
from games.gatherings.models import Gathering
from games.library.book import volumes
from games.support.numbers import whole
from games.tables.attachments import visible
from games.tables.table import Table
from games.tables.visibility import Reader
from games.views import attachments, long_reads
from games.views.common import count
from games.views.gatherings.access import for_member
from games.views.volumes import download
from games.web.lanes import LONG_READS, in_lane

__all__: list[str] = []


def _draw(plan: volumes.Plan) -> str:
    return render_to_string("book/volume.html", volumes.pages(volumes.compose(plan), ""))


@in_lane(LONG_READS)
@require_safe
@for_member
def page(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    count(request, "long reads")
    night = whole(request.GET.get("night"))
    nights = anthology.stories(gathering).order_by("night").values_list("night", flat=True)
    context = {
        "gathering": gathering,
        "night": night,
        "nights": nights.distinct(),
        "drawn": long_reads.fragment(anthology.plan(gathering, night), _draw),
    }
    return render(request, "gatherings/anthology.html", context)


@in_lane(LONG_READS)
@require_safe
@for_member
def epub(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    count(request, "long reads")
    return download(request, anthology.plan(gathering, whole(request.GET.get("night"))), "epub")


@require_safe
@for_member
def picture(request: HttpRequest, gathering: Gathering, token: str) -> HttpResponse:
    """The page's books have no reader, so the paths of their pictures lead here."""
    story = anthology.stories(gathering).filter(attachments__token=token).first()
    seen = visible(Reader(Table.load(story.id), None)) if story else Attachment.objects.none()
    return attachments.respond(request, seen.filter(token=token).first(), "jpg")
