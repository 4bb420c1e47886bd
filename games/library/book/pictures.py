"""Players' pictures in the book's files, and its cover in a chat app."""

import re
from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageFilter, ImageOps

from games.attachments import contents

__all__: list[str] = []

PREVIEW = (1200, 630)
# A file's pages name a picture by its path alone. Players' text is escaped, so it can't match.
_NAMED = re.compile(r'<img src="(attachment/(\w+)\.jpg)"')


def shown_in(*pages: str) -> dict[str, bytes]:
    """By their paths."""
    return {path: contents.read(token) for page in pages for path, token in _NAMED.findall(page)}


def embedded(page: str) -> str:
    def with_data(found: re.Match[str]) -> str:
        return f'<img src="data:image/jpeg;base64,{b64encode(contents.read(found[2])).decode()}"'

    return _NAMED.sub(with_data, page)


def preview(token: str, kind: str) -> bytes:
    """The whole of a cover, whatever its shape, in front of a blurred copy that fills the frame."""
    cover = Image.open(BytesIO(contents.read(token)), formats=["JPEG"])
    frame = ImageOps.fit(cover, PREVIEW).filter(ImageFilter.GaussianBlur(40))
    whole = ImageOps.contain(cover, PREVIEW)
    frame.paste(whole, ((frame.width - whole.width) // 2, (frame.height - whole.height) // 2))
    saved = BytesIO()
    frame.save(saved, kind)
    return saved.getvalue()
