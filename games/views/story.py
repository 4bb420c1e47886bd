"""A session afterwards: its replay, shape and search."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.library import charts, sagas, search, story
from games.models import LogEntry
from games.render import regions
from games.storage import history
from games.storage.encoding import decode_state
from games.support.numbers import whole
from games.tables.visibility import Reader
from games.views import long_reads
from games.views.common import count, for_reader, stamp, wants_fragment
from games.web.lanes import LONG_READS, in_lane
from rules.messages import counted

REPLAY_LEAD_IN = 4


def _leading_up_to(step: int, steps: int, passages: QuerySet[LogEntry]) -> list[LogEntry]:
    """Counted from the nearer end, since the database reads each passage that it skips."""
    first = max(step - REPLAY_LEAD_IN, 0)
    if step <= steps / 2:
        return list(passages[first:step])
    return list(passages.reverse()[steps - step : steps - first])[::-1]


@for_reader
def replay(request: HttpRequest, reader: Reader) -> HttpResponse:
    table, game = reader.table, reader.table.game
    passages = reader.entries().filter(stream="story", withdrawn=False).order_by("sequence")
    steps = passages.count()
    step = min(max(whole(request.GET.get("step")), 1), steps)
    shown = story.as_told(reader, _leading_up_to(step, steps, passages))
    # The game's sheet and banner show only the public part of a state.
    stored = history.state_at(table.session.id, shown[-1].sequence if shown else 1)
    state = decode_state(game, stored) if stored and step < steps else table.state
    context = {
        "reader": reader,
        "step": step,
        "steps": steps,
        "shown": shown,
        "chapter": story.chapter_of(reader, shown[-1].sequence) if shown else "",
        **regions.scenery(table, state),
    }
    template = "story/moment.html" if wants_fragment(request) else "story/replay.html"
    return HttpResponse(stamp(request, reader)(render_to_string(template, context, request)))


def _draw_shape(reader: Reader) -> str:
    rolls = [entry for entry in story.told(reader, talk=False) if entry.passage.pools]
    context = {
        "reader": reader,
        "charts": charts.charts(reader),
        "rolls": rolls,
        "faces": charts.faces(rolls),
    }
    return render_to_string("story/charts.html", context)


@in_lane(LONG_READS)
@for_reader
def shape(request: HttpRequest, reader: Reader) -> HttpResponse:
    count(request, "long reads")
    drawn = long_reads.fragment(reader, _draw_shape)
    return render(request, "story/shape.html", {"reader": reader, "drawn": drawn})


def results(request: HttpRequest, places: list[search.Place]) -> dict[str, Any]:
    query, page = request.GET.get("q", ""), max(whole(request.GET.get("page")), 1)
    if len(query) > search.LONGEST_QUERY:
        refusal = counted(
            "A search can hold {count} character.",
            "A search can hold {count} characters.",
            search.LONGEST_QUERY,
        )
        return {"query": query, "refusal": refusal}
    count(request, "long reads")
    matches, more = search.search(places, query, page)
    return {"query": query, "matches": matches, "page": page, "more": more}


@in_lane(LONG_READS)
@for_reader
def find(request: HttpRequest, reader: Reader) -> HttpResponse:
    saga = sagas.readers(reader)
    found = results(request, [(one.session, one.member, one.url) for one in saga])
    found |= {"title": saga[0].table.title, "titles": bool(saga[1:])}
    return render(request, "story/search.html", {"reader": reader, **found})
