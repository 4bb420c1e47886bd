"""Adding pictures, and taking them away."""

import re

from tests.seams import markup
from tests.seams.faults import require
from tests.seams.steps import someone, step
from tests.support.guests import filled, refusal
from tests.support.photos import plain, upload

_NAMED = re.compile(r"attachment/\w+\.jpg")


def _dialog_of_a_passage(world, reader):
    told = [text for text in world.texts.open_to(reader.keys) if not text.taken_back]
    return world.read(reader, f"entry/{world.rng.choice(told[-5:]).entry}/") if told else ""


def _on_offer(world, reader, hook):
    html = reader.page.regions["move"] + _dialog_of_a_passage(world, reader)
    return markup.forms(html, hook)


def _pictures(world):
    return world.session.attachments.filter(media_type="image/jpeg", hidden=False)


def _every_page_can_fetch_what_it_shows(world):
    world.settle()
    for reader in world.readers.values():
        for path in set(_NAMED.findall(reader.page.html if reader.page.line else "")):
            world.get(reader, path)


@step(2)
def add_a_picture(world):
    reader = someone(world)
    if not (forms := _on_offer(world, reader, "data-picture=")):
        return
    form, before = world.rng.choice(forms), {one.token for one in _pictures(world)}
    world.tell(f"{reader} adds a {form['data-picture']}")
    response = upload(reader.browser, form, plain(), htmx=True, description="Лодка")
    # They may have told nothing yet, or have to be quiet (D31).
    refused = response.status_code == 422 and form["data-picture"] == "scene"
    added = _pictures(world).exclude(token__in=before).count()
    require(added == (not refused), "a picture is not added once", refusal(response))
    _every_page_can_fetch_what_it_shows(world)


@step(1, lambda world: _pictures(world).exists())
def remove_a_picture(world):
    reader = someone(world)
    if forms := _on_offer(world, reader, "data-remove-picture="):
        form = world.rng.choice(forms)
        world.post(reader, form["action"], values := filled(form))
        require(not _pictures(world).filter(token=values["picture"]), "a removed picture stays")
        _every_page_can_fetch_what_it_shows(world)
