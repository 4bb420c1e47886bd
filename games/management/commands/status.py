from typing import Any

from django.core.management import BaseCommand

from games.operating import backups, folder
from games.operating.announcement import command
from games.oversight import figures, links, showing


class Command(BaseCommand):
    help = "Show play, storage, the queue and reports, with a link to the same on a page."

    def handle(self, *args: Any, **options: Any) -> None:
        backups.must_be_whole()
        folder.must_have_games()
        taken, origin = figures.take(), folder.origin()
        for section in showing.sections(taken):
            self._print(section)
        if taken.reports:
            self.stdout.write(f"Reports, to answer with `{command()} take-down ADDRESS`")
        for report in taken.reports:
            # As a literal, so that a stranger's text can't steer the terminal.
            self.stdout.write(f"  {report.at:%Y-%m-%d}  {origin}{report.address}")
            self.stdout.write(f"    {report.reason!r}")
        self.stdout.write(f"\nFor {links.HOURS} hours, this link opens the operator's page:")
        self.stdout.write(origin + links.issue())

    def _print(self, section: showing.Section) -> None:
        rows = [row for row in (section.columns, *section.rows) if row]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        self.stdout.write(section.title)
        for first, *rest in rows:
            cells = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
            self.stdout.write("  ".join(["", first.ljust(widths[0]), *cells]))
        self.stdout.write("")
