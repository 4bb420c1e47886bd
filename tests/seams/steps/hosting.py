"""The table's settings, its name, its link and its end."""

import re

from tests.seams import markup
from tests.seams.steps import running, step
from tests.seams.table_settings import STORY_LANGUAGES
from tests.support.guests import filled


@step(1.5)
def reword(world):
    [form] = markup.forms(world.read(world.host, "wording/"), "data-wording")
    share, word = world.rng.choice([0, 0.3, 1]), world.rng.choice(["عبارة", "фраза"])
    phrases = [box["name"] for box in form.select("[type=text]")]
    wording = {
        english: " ".join([f"{word}{n}", *re.findall(r"{\w+}", english)])
        for n, english in enumerate(phrases)
        if world.rng.random() < share
    }
    named = {"played_in": world.rng.choice(STORY_LANGUAGES)}
    values = filled(form) | dict.fromkeys(phrases, "") | wording | named
    world.post(world.host, form["action"], values)
    world.told[-1] = f"the host rewords {len(wording)} phrases as {word}, with {named}"
    world.settings |= named | {"wording": wording}


@step(1)
def rename(world):
    [form] = markup.forms(world.read(world.host, "host/"), "data-names")
    names = {box["name"]: f"Имя {len(world.told)}" for box in form.select("[type=text]")}
    world.post(world.host, form["action"], filled(form) | names)


@step(4, lambda world: not world.session.share)
def share(world):
    """A class's pupil may not, even as its table's host."""
    pupil = world.session.in_class and world.host.number
    world.post(world.host, "host/", {"tool": "share"}, may_refuse=bool(pupil))


@step(0.5, lambda world: world.session.share)
def unshare(world):
    world.post(world.host, "host/", {"tool": "unshare", "target": world.session.share})


@step(0.5, running)
def abandon(world):
    world.post(world.host, "host/", {"tool": "abandon"})
