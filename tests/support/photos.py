"""Pictures as phones save them, made on the spot."""

import struct
import zlib
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageCms
from pillow_heif import register_heif_opener

from tests.support.browsing import filled

register_heif_opener()

RED, GREEN, BLUE, YELLOW = UPRIGHT = (200, 30, 30), (30, 160, 30), (30, 30, 200), (230, 220, 40)
PLACE = "Harbour Street 12"
# What a camera does to the upright picture, for each value of its orientation tag.
AS_STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}
_DISPLAY_P3 = {
    b"rXYZ": (0.5151, 0.2412, -0.0011),
    b"gXYZ": (0.2920, 0.6922, 0.0419),
    b"bXYZ": (0.1571, 0.0666, 0.7841),
}


def quarters(size=(96, 64)):
    image = Image.new("RGB", (2, 2))
    image.putdata(UPRIGHT)
    return image.resize(size, Image.Resampling.NEAREST)


def saved(image, kind="JPEG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour=RED, size=(96, 64)):
    return saved(Image.new("RGB", size, colour))


def photo(kind="JPEG", orientation=1, size=(96, 64), **options):
    """Four coloured quarters, with tags that tell where it was taken."""
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation], tags[ExifTags.Base.ImageDescription] = orientation, PLACE
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (53.0, 32.0, 41.0)}
    image = quarters(size)
    stored = image.transpose(AS_STORED[orientation]) if orientation in AS_STORED else image
    xmp = f"<x:xmpmeta>{PLACE}</x:xmpmeta>".encode()
    return saved(stored, kind, exif=tags.tobytes(), xmp=xmp, comment=PLACE, **options)


def display_p3():
    """An iPhone's colour profile: sRGB's, with wider primaries."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, primary in _DISPLAY_P3.items():
        [at] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, at + 8, *(round(part * 2**16) for part in primary))
    return bytes(profile)


def claiming(width, height):
    """A tiny PNG whose header gives that size."""
    png = saved(quarters(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def corners(data):
    image = Image.open(BytesIO(data)).convert("RGB")
    across, down = image.width // 4, image.height // 4
    return [image.getpixel((across * x, down * y)) for y in (1, 3) for x in (1, 3)]


def looks_like(data, *colours):
    """One colour all over, or one for each quarter."""
    pairs = zip(corners(data), colours * (4 // len(colours)), strict=True)
    return all(abs(a - b) <= 8 for pair in pairs for a, b in zip(*pair, strict=True))


def upload(guest, form, data, *, htmx=False, **values):
    """Sends one of the forms for pictures, as a browser would."""
    file = SimpleUploadedFile("IMG_0001.JPG", data) if data is not None else ""
    headers = {"HX-Request": "true"} if htmx else {}
    return guest.client.post(
        form["action"], filled(form) | values | {"file": file}, headers=headers
    )
