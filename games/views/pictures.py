"""What the forms for pictures post to."""

from functools import partial
from operator import attrgetter

from games.actions import picturing
from games.attachments import pictures
from games.attachments.models import COVER, PORTRAIT, SCENE
from games.views.table_posts import posting
from games.views.uploads import FileInput

__all__: list[str] = []


def _file(kind: str) -> FileInput:
    return FileInput("file", kind, partial(pictures.encode, kind=kind))


scene = posting(picturing.illustrate, upload=_file(SCENE))
portrait = posting(picturing.portray, upload=_file(PORTRAIT))
cover = posting(picturing.cover, upload=_file(COVER))
remove = posting(picturing.remove, rewrites=True, host_too=attrgetter("oversees"))
