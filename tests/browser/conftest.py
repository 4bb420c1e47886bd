import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import FLAGS, Player, find_chromium
from tests.support.remote import remote
from tests.support.server import Server

expect.set_options(timeout=15_000)

# A real subscription would go to the browser's maker.
NO_PUSH_SERVICE = """
  if (window.PushManager) PushManager.prototype.subscribe = () => Promise.reject(new Error("none"));
"""


def pytest_itemcollected(item):
    """With `--dist loadgroup`, one worker runs all of these, in one browser against one server."""
    item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="package")
def microphone(tmp_path_factory):
    """A WAV file written here is what every player's microphone hears, over and over."""
    return tmp_path_factory.mktemp("microphone") / "speech.wav"


# Not for the session: Django refuses queries while Playwright's event loop runs in this thread.
@pytest.fixture(scope="package")
def browser(microphone):
    path = find_chromium()
    if not path:
        pytest.skip("Browser tests were skipped: no Chromium on PATH or in WAYSIDE_CHROMIUM.")
    with sync_playwright() as playwright:
        fakes = [
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={microphone}",
            "--host-resolver-rules=MAP wayside.local 127.0.0.1",  # as on a home network
        ]
        yield playwright.chromium.launch(executable_path=path, args=FLAGS + fakes)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("server") / "data",
        WAYSIDE_HEARTBEAT_SECONDS="1",
        WAYSIDE_ALLOWED_HOSTS="wayside.local",
    ) as server:
        yield server
    assert " ERROR " not in server.log
    assert " WARNING " not in server.log


@pytest.fixture
def player(browser, server):
    """Makes players. Afterwards, none may have met a script error or a breach of the policy."""
    made = []

    def make(name, **options):
        options.setdefault("reduced_motion", "reduce")  # or every roll takes its seconds
        context = browser.new_context(**options)
        context.add_init_script(NO_PUSH_SERVICE)
        made.append(Player(context, name, server.url))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    network = ("Failed to load resource", "WebSocket connection")
    assert not [error for each in made for error in each.errors if not error.startswith(network)]


def _journey(player, server, **options):
    journeyer = remote(server, "Maya").create("desert-journey", "journeyer")
    guide = remote(server, "Sam").join(journeyer.invite("guide"))
    journeyer.move("sheet", **dict.fromkeys(("name", "city", "desert"), "Maya wrote sheet"))
    journeyer.move("open_scene", text="stood in the rain")
    return tuple(player(guest.name, **options).take_over(guest) for guest in (journeyer, guide))


def _wandering(player, server, **options):
    gm = remote(server, "Maya").create("wanderers", "gm")
    wanderer = remote(server, "Sam").join(gm.invite("wanderer"))
    gm.move("propose")
    wanderer.move("sheet")
    gm.move("open_crossroad", conflict="They stood in the rain")
    return tuple(player(guest.name, **options).take_over(guest) for guest in (gm, wanderer))


@pytest.fixture
def journey(player, server):
    return _journey(player, server)


@pytest.fixture
def wandering(player, server):
    return _wandering(player, server)


@pytest.fixture(
    params=[_journey, pytest.param(_wandering, marks=pytest.mark.slow)],
    ids=["journey", "wandering"],
)
def begin(request, player, server):
    """Begins either game, giving its host, who can narrate, and another player."""
    return lambda **options: request.param(player, server, **options)
