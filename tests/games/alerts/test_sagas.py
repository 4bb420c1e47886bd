import pytest

from tests.support.sagas import arrived, go_on, set_out, walk_to_the_end

OFFER = "The story goes on. Take your seat."


@pytest.mark.slow
def test_the_absent_are_told_of_each_session_unless_they_sit_it_out(clock, phone_of):
    gm, one, two = first = arrived()
    phones = [phone_of(guest) for guest in first]
    gm = go_on(gm)
    two.post("go-on/", {"sit_out": ""})
    clock.passes(hours=1)
    assert [phone.lines.count(OFFER) for phone in phones] == [0, 1, 0]
    one = go_on(one)
    set_out(gm)
    walk_to_the_end(gm, one)
    gm = go_on(gm)
    go_on(one)
    clock.passes(hours=1)
    assert [phone.lines.count(OFFER) for phone in phones] == [0, 1, 1]
    two.url = two.get(phones[2].messages[-1]["url"])["Location"]
    assert go_on(two).session_id == gm.session_id
