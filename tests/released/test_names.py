"""Every module, function, class and method that a release offered is still there."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders
from django.template.loader import get_template

from games.render.fragments import piece
from games.support.old_files import OLD_SCRIPTS, OLD_TEMPLATES
from rules.offers import Offer

# A module to a line, then its public names. Never take one out.
LISTS = sorted(Path(__file__).parent.glob("names*.txt"))
OFFERED = [line.split() for names in LISTS for line in names.read_text().splitlines()]
# This one installs Twisted's reactor, which only a server's process may do.
SERVER = "games.operating.server"


def offers(owner, name):
    first, _, rest = name.partition(".")
    return hasattr(owner, first) and (not rest or offers(getattr(owner, first), rest))


@pytest.mark.parametrize("line", [o for o in OFFERED if o[0] != SERVER], ids=lambda line: line[0])
def test_a_released_module_still_offers_its_names(line):
    module = import_module(line[0])
    assert not [name for name in line[1:] if not offers(module, name)]


def test_a_moved_module_is_one_module_under_both_names():
    from games.exports.format import Export

    from games import play
    from games.actions import play as moved
    from games.library.exports import format

    assert play is moved
    assert Export is format.Export


def test_the_old_way_to_draw_a_card_gives_its_forms():
    from games.render.card import draw

    offers = [
        Offer("row", "first", "The oars", "Row"),
        Offer("rest", "second", "The bench", "Rest"),
    ]
    card = BeautifulSoup(draw(offers, offers[0], piece), "html.parser")
    assert [form["data-move"] for form in card.select("#offers form")] == ["row", "rest"]


def test_the_rules_keep_their_old_names_without_django():
    program = "import sys, rules.wanderers.showing as s; print(s.__name__, 'django' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["rules.wanderers.screens", "False"]


@pytest.mark.parametrize("old", [name for name in OLD_TEMPLATES if name.endswith(".html")])
def test_a_moved_template_is_found_under_its_old_name(old):
    assert get_template(old).origin.name == get_template(OLD_TEMPLATES[old]).origin.name


@pytest.mark.parametrize("old", OLD_SCRIPTS)
def test_a_moved_script_is_found_at_its_old_address(client, old):
    answer = client.get(f"/static/{old}", follow=True, headers={"Host": "localhost"})
    assert answer.content == Path(finders.find(OLD_SCRIPTS[old])).read_bytes()
