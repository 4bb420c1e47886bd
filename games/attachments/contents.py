"""An attachment's bytes. They are in the database, so one backup holds everything."""

from games.attachments.models import Attachment, Chunk

__all__: list[str] = []

_CHUNK = 2**17


def write(attachment: Attachment, content: bytes) -> None:
    Chunk.objects.bulk_create(
        Chunk(attachment=attachment, number=number, content=content[start : start + _CHUNK])
        for number, start in enumerate(range(0, len(content), _CHUNK))
    )


def read(token: str, start: int = 0, stop: int | None = None) -> bytes:
    """All of them, or a slice. Empty once the attachment has been erased."""
    first, skip = divmod(start, _CHUNK)
    chunks = Chunk.objects.filter(attachment__token=token, number__gte=first).order_by("number")
    if stop is not None:
        chunks = chunks.filter(number__lte=(stop - 1) // _CHUNK)
    content = b"".join(chunks.values_list("content", flat=True))
    return content[skip : None if stop is None else skip + stop - start]
