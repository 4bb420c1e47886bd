import pytest

from games.speech.fitting import fitted
from games.text.language import speaking
from rules.desert_journey.state import SCENE_OPENINGS
from rules.messages import Locale
from rules.offers import Field
from rules.words import PROSE

I, YOU = (  # noqa: E741
    Field("text", "The scene", "prose", opening=SCENE_OPENINGS[part])
    for part in ("journeyer", "guide")
)
PLAIN = Field("text", "A line")


@pytest.mark.parametrize(
    ("language", "field", "heard", "passage"),
    [
        ("en", I, " I remember when I was small.", "I remember when I was small."),
        ("en", I, "I remember, when I... was small.", "I remember when I was small."),
        ("en", I, "Okay, so, um, I remember when I ran.", "I remember when I ran."),
        ("en", I, "I remember when I, I remember when I ran.", "I remember when I ran."),
        ("en", I, "Remember when I ran.", "I remember when I ran."),
        ("en", I, "When I was small, I ran.", "I remember when I was small, I ran."),
        ("en", I, "I was small.", "I remember when I was small."),
        ("en", I, "Stood in the rain.", "I remember when I stood in the rain."),
        ("en", I, "I remember when I'd run.", "I remember when I'd run."),
        ("en", I, "So I remember when we ran.", "I remember when we ran."),
        ("en", I, "I still remember when I ran.", "I still remember when I ran."),
        ("en", I, "I remember the day it rained.", "I remember the day it rained."),
        ("en", I, "I remember when I.", ""),
        ("en", YOU, "You recalled that it rained.", "You recall that it rained."),
        ("en", YOU, "You recall that. The door was open.", "You recall that the door was open."),
        ("en", YOU, "You were small.", "You recall that you were small."),
        ("en", YOU, "Noor left.", "You recall that Noor left."),
        ("en", YOU, "I left.", "You recall that I left."),
        ("en", YOU, "Mr. Ash left.", "You recall that Mr. Ash left."),
        (
            "en",
            YOU,
            "Tom left, and you missed Tom.",
            "You recall that Tom left, and you missed Tom.",
        ),
        ("en", YOU, "So many left.", "You recall that so many left."),
        (
            "de",
            I,
            "Ich weiss noch wie ich am Fluss stand.",
            "Ich weiß noch, wie ich am Fluss stand.",
        ),
        ("de", I, "Also, ähm, ich weiß noch, wie ich lief.", "Ich weiß noch, wie ich lief."),
        ("de", I, "Ich weiß noch, wie wir liefen.", "Ich weiß noch, wie wir liefen."),
        ("de", I, "Am Fluss stand.", "Ich weiß noch, wie ich am Fluss stand."),
        ("de", I, "Brot kaufte.", "Ich weiß noch, wie ich Brot kaufte."),
        ("de", YOU, "Du erinnerst dich. Es war kalt.", "Du erinnerst dich: Es war kalt."),
        ("de", YOU, "Du warst klein.", "Du erinnerst dich: Du warst klein."),
        ("es", I, "Bueno, recuerdo cuándo era niña.", "Recuerdo cuando era niña."),
        ("es", I, "Cuando era niña, llovía.", "Recuerdo cuando era niña, llovía."),
        ("es", I, "Me acuerdo cuando era niña.", "Me acuerdo cuando era niña."),
        ("es", YOU, "¿Recuerdas que llovía?", "¿Recuerdas que llovía?"),
        ("es", YOU, "La puerta estaba abierta.", "Recuerdas que la puerta estaba abierta."),
        ("ja", I, "私は覚えている雨の日を。", "私は覚えている。雨の日を。"),
        ("ja", I, "えーと、わたしはおぼえている、雨だった。", "私は覚えている。雨だった。"),
        ("ja", I, "私は覚えています。雨でした。", "私は覚えています。雨でした。"),
        ("ja", I, "私は雨の中にいた。", "私は覚えている。私は雨の中にいた。"),
        ("ja", YOU, "雨だった。 寒かった。", "あなたは思い出す。雨だった。寒かった。"),
        ("en", PLAIN, " So, it rained.\n\x00 Then  it stopped.", "So, it rained. Then it stopped."),
        ("en", PLAIN, " ... ♪", ""),
    ],
)
def test_a_passage_has_its_opening_once(language, field, heard, passage):
    with speaking(language):
        assert fitted(field, heard, language, ["Noor"]) == passage


@pytest.mark.parametrize(
    ("wording", "heard", "passage"),
    [
        ("Long ago, I", "Long ago I sailed.", "Long ago, I sailed."),
        ("Long ago, I", "Sailed north.", "Long ago, I sailed north."),
        ("Long ago, I", "Not long ago I sailed.", "Not long ago I sailed."),
        ("And so it was that", "Well, and so it was that we met.", "And so it was that we met."),
        (
            "Once, …, or so they say.",
            "Once it rained, or so they say.",
            "Once, it rained, or so they say.",
        ),
        ("…, I recall.", "It rained.", "It rained, I recall."),
    ],
)
def test_the_hosts_own_opening_is_kept_once(wording, heard, passage):
    with speaking(Locale("en", (("I remember when I", wording),))):
        assert fitted(I, heard, "en") == passage


def test_only_what_no_passage_could_hold_is_cut():
    assert fitted(PLAIN, "rain " * 200, "en") == ("rain " * 200).strip()
    cut = fitted(PLAIN, "rain " * 2000, "en")
    assert PROSE - 5 < len(cut) <= PROSE
    assert cut.endswith(" rain…")
