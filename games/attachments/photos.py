"""Any photo or drawing, as a small upright JPEG that holds nothing but its pixels.

It runs in a sealed child, which has no Django and can open no file: see pictures.py.
"""

import struct
import warnings
from contextlib import suppress
from io import BytesIO
from typing import BinaryIO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from games.heavy.in_sealed import Encoded, Refused

__all__: list[str] = []

MOST_KEPT_BYTES = 500_000
_QUALITIES = (82, 70, 55, 40, 25, 10)
# Pillow has dozens more, and some of those start other programs.
_DECODERS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")

Image.init()  # now, while modules can still be imported
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    if image.mode == "I;16":  # converting it would clip the greys, not scale them
        image = image.point(lambda grey: grey / 257).convert("L")
    elif image.mode in ("1", "P") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Without its profile, a wide-gamut photo would look washed out. A broken one is ignored."""
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB")
            colours = converted or colours
    return colours


def _decoded(file: BinaryIO, side: int) -> Image.Image:
    """Pasted onto new white paper, so that no tag of the original can come along."""
    original = Image.open(file, formats=_DECODERS)
    small = _shrunk(original, side)
    paper = Image.new("RGB", small.size, "white")
    mask = small.getchannel("A") if "A" in small.getbands() else None
    paper.paste(_in_srgb(small, original.info.get("icc_profile")), mask=mask)
    with suppress(SyntaxError, struct.error):  # broken tags are no reason to refuse good pixels
        orientation = ExifTags.Base.Orientation
        paper.getexif()[orientation] = original.getexif().get(orientation, 1)
    return ImageOps.exif_transpose(paper)


def _jpeg(image: Image.Image) -> bytes:
    for quality in _QUALITIES:
        saved = BytesIO()
        image.save(saved, "JPEG", quality=quality, optimize=True)
        if saved.tell() <= MOST_KEPT_BYTES:
            break
    return saved.getvalue()


def encode(file: BinaryIO, side: int, most_pixels: int) -> Encoded:
    """Pillow checks the header against `most_pixels` as it opens the file, before any decoding."""
    Image.MAX_IMAGE_PIXELS = most_pixels
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            image = _decoded(file, side)
    except UnidentifiedImageError:
        raise Refused("unknown") from None
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise Refused("large") from None
    return Encoded(_jpeg(image), "image/jpeg", width=image.width, height=image.height)
