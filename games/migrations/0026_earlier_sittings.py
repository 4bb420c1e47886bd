from typing import Any

from django.db import migrations


def note_lost_seats(apps: Any, editor: Any) -> None:
    """Only a seat's last loser is known. After a letting-in, that may be its holder's old browser."""
    seats, entries, sittings = (
        apps.get_model("games", name).objects for name in ("Seat", "LogEntry", "Sitting")
    )
    for seat in list(seats.exclude(former=None)):
        notices = entries.filter(session=seat.session_id, kind="notice")
        if notices.filter(sequence__gt=seat.since, data__contains='"what":"let_in"').exists():
            continue
        arrivals = notices.filter(
            seat=seat.number, sequence__lte=seat.since, data__contains='"what":"joined"'
        )
        sittings.create(
            player_id=seat.former_id,
            session_id=seat.session_id,
            seat=seat.number,
            since=max(arrivals.values_list("sequence", flat=True), default=1) - 1,
            until=seat.since,
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0025_sittings")]
    operations = [migrations.RunPython(note_lost_seats, migrations.RunPython.noop)]
