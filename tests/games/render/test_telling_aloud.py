"""What the card offers for a passage that can be told aloud."""

import pytest

from games.models import GameSession
from tests.support.guests import desert, wandering

pytestmark = pytest.mark.django_db(transaction=True)

FILE = "input[type=file][name=recording]"


@pytest.mark.parametrize("start", [desert, wandering])
def test_each_form_that_can_be_told_aloud_takes_a_file_while_recordings_are_on(start):
    players = start(1)
    forms = [form for player in players for form in player.page().select("form[data-move]")]
    tellable = [form for form in forms if form.select("button[name=aloud]")]
    assert tellable
    assert [form for form in forms if len(form.select(FILE)) == 1] == tellable
    assert [form for form in forms if form.get("enctype") == "multipart/form-data"] == tellable
    GameSession.objects.update(recordings=False)
    pages = [player.page() for player in players]
    assert not any(page.select(f"{FILE}, [data-move][enctype], #unrecorded") for page in pages)
    controls = {control.text for page in pages for control in page.select("#move [data-aloud]")}
    assert controls == {"Told aloud"}


def test_a_gm_with_many_rare_moves_can_mark_as_told_whether_or_not_pictures_are_on():
    gm, *_party = wandering(1)
    gm.move("draft_crossroad")
    assert len(gm.page().select("#offers > .aside")) >= 4
    assert gm.page().select_one("#pictures [data-unrecorded]")
    GameSession.objects.update(pictures=False)
    assert gm.page().select_one("#move > [data-unrecorded]")
