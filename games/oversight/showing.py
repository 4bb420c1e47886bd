"""The operator's figures as tables of text, and in Prometheus's format."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from games.oversight.figures import Figure, Figures

__all__: list[str] = []


class Section(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]


def _megabytes(size: float) -> str:
    return f"{size / 2**20:,.1f} MB"


def _value(figure: Figure) -> str:
    if figure.value is None:
        return "none"
    if figure.name.endswith("_timestamp_seconds"):
        return f"{datetime.fromtimestamp(figure.value, UTC):%Y-%m-%d %H:%M} UTC"
    return _megabytes(figure.value) if figure.name.endswith("_bytes") else f"{figure.value:,}"


def sections(figures: Figures) -> Iterator[Section]:
    """All but the reports."""
    for title, group in figures.groups.items():
        yield Section(title, (), [(figure.label, _value(figure)) for figure in group])
    yield Section(
        "By day, in UTC",
        ("Day", "Tables started", "Tables played", "Players"),
        [tuple(map(str, day)) for day in figures.days],
    )
    yield Section(
        "Who stores the most",
        (),
        [
            (f"player:{u.player}{' (barred)' * u.barred}", _megabytes(u.stored))
            for u in figures.users
        ],
    )


def for_prometheus(figures: Figures) -> bytes:
    registry = CollectorRegistry()

    def gauge(name: str, label: str, *labels: str) -> Gauge:
        return Gauge(name, label, labels, namespace="wayside", registry=registry)

    for group in figures.groups.values():
        for figure in group:
            if figure.value is not None:
                gauge(figure.name, figure.label).set(figure.value)
    today = figures.days[0]
    gauge("tables_started_today", "Tables started today, in UTC").set(today.started)
    gauge("tables_today", "Tables played today, in UTC").set(today.tables)
    gauge("players_today", "Players today, in UTC").set(today.players)
    stored = gauge("player_stored_bytes", "What each of the largest users stores", "player")
    for user in figures.users:
        stored.labels(user.player).set(user.stored)
    return generate_latest(registry)
