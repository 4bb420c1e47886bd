import random
from io import BytesIO

import pytest
from PIL import Image

from games.attachments import photos, pictures
from rules.refusals import IllegalMove
from tests.support.photos import (
    BLUE,
    PLACE,
    UPRIGHT,
    claiming,
    display_p3,
    looks_like,
    photo,
    quarters,
    saved,
)

WHITE = (255, 255, 255)


def encoded(data, side=pictures.LONGEST_SIDE):
    return photos.encode(BytesIO(data), side, pictures.MOST_MEGAPIXELS * 10**6)


def kept(data):
    return encoded(data).content


def size(picture):
    return picture.width, picture.height


@pytest.fixture
def sealed(tmp_path):
    def encode(data, kind="scene"):
        (path := tmp_path / "upload").write_bytes(data)
        return pictures.encode(path, kind)

    return encode


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "AVIF", "PNG", "WEBP"])
def test_a_photo_comes_out_upright_and_without_tags(kind):
    for orientation in range(1, 9):
        sent = photo(kind, orientation)
        data = kept(sent)
        assert Image.open(BytesIO(data)).size == (96, 64)
        assert looks_like(data, *UPRIGHT), orientation
        assert PLACE.encode() in sent
        assert PLACE.encode() not in data
        assert [name for name, _held in Image.open(BytesIO(data)).applist] == ["APP0"]


@pytest.mark.parametrize(
    "sent",
    [
        photo() + b"\0\0\0\x18ftypmp42" + PLACE.encode(),
        saved(quarters(), "MPO", save_all=True, append_images=[Image.new("RGB", (96, 64))]),
        saved(quarters(), "GIF", save_all=True, append_images=[Image.new("RGB", (96, 64))]),
        saved(quarters().convert("CMYK")),
        saved(quarters().quantize(), "PNG"),
        photo(progressive=True),
        photo(orientation=0),
        photo(icc_profile=b"not a profile"),
        saved(quarters(), exif=b"Exif\0\0broken"),
        saved(quarters(), "PNG", exif=b"Exif\0\0broken"),
        saved(quarters(), "WEBP", exif=b"MM\0*"),
    ],
    ids="motion gain-map moving print palette progressive unturned profile tags png-tags cut-tags".split(),  # noqa: SIM905
)
def test_odd_files_work(sent):
    data = kept(sent)
    assert looks_like(data, *UPRIGHT)
    assert PLACE.encode() not in data


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG"])
def test_wide_gamut_colours_are_converted(kind):
    # By CSS Color 4's matrices, display-p3 (200, 100, 50) is sRGB (215, 93, 31).
    sent = saved(Image.new("RGB", (64, 64), (200, 100, 50)), kind, icc_profile=display_p3())
    assert looks_like(kept(sent), (215, 93, 31))


def test_what_is_transparent_becomes_white():
    drawing = Image.new("RGBA", (96, 64), (*BLUE, 0))
    drawing.paste((*BLUE, 255), (0, 0, 48, 32))
    for image, kind in ((drawing, "PNG"), (drawing, "HEIF"), (drawing.quantize(), "PNG")):
        assert looks_like(kept(saved(image, kind)), BLUE, WHITE, WHITE, WHITE)
    assert looks_like(kept(saved(Image.new("LA", (8, 8)), "PNG")), WHITE)


def test_sixteen_bit_greys_stay_grey():
    assert looks_like(kept(saved(Image.new("I;16", (8, 8), 100 * 257), "PNG")), (100, 100, 100))


def test_it_comes_out_small_whatever_it_shows():
    noise = Image.frombytes("RGB", (1600, 1200), random.Random(1).randbytes(1600 * 1200 * 3))
    assert len(kept(saved(noise, quality=95))) <= photos.MOST_KEPT_BYTES
    assert size(encoded(photo(orientation=6, size=(900, 1200)), 640)) == (480, 640)
    assert size(encoded(saved(quarters((9000, 2)), "PNG"))) == (1600, 1)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["JPEG", "MPO", "HEIF", "AVIF", "PNG", "WEBP"])
def test_each_decoder_works_where_it_can_open_no_file(sealed, kind):
    more = {"save_all": True, "append_images": [quarters()]} if kind == "MPO" else {}
    sent = photo(kind, 6, icc_profile=display_p3(), **more)
    assert sealed(sent).content == kept(sent)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "options"),
    [("JPEG", {}), ("HEIF", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}})],
)
def test_48_megapixels_fit_the_allowance(sealed, kind, options):
    picture = sealed(photo(kind, 6, (6048, 8064), **options), "portrait")
    assert size(picture) == (480, 640)
    assert looks_like(picture.content, *UPRIGHT)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        (b"", "unknown"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "unknown"),
        (saved(quarters(), "EPS"), "unknown"),
        (saved(quarters(), "TIFF"), "unknown"),
        (photo(size=(960, 640))[:3000], "damaged"),
        (saved(quarters((960, 640)), "HEIF")[:-200], "damaged"),
        (claiming(11_000, 10_001), "large"),
        (claiming(60_000, 60_000), "large"),
    ],
    ids=["empty", "svg", "eps", "tiff", "cut jpeg", "cut heic", "just too large", "far too large"],
)
def test_a_refusal_names_its_cause(sealed, sent, reason):
    with pytest.raises(IllegalMove) as refused:
        sealed(sent)
    assert refused.value.args == (pictures.REFUSALS[reason],)
