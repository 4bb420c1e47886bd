"""A passage that is spoken reaches the table once, and is never lost on its way."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import microphones
from tests.support.measures import PHONE, Measures
from tests.support.remote import remote
from tests.support.voices import clips, needs_voices

pytestmark = [pytest.mark.slow, needs_voices]

WATCH_THE_MICROPHONE = """
  window.tracks = [];
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await ask(wanted);
    tracks.push(...stream.getTracks());
    return stream;
  };
"""
STORED_PARTS = """() => new Promise((resolve) => {
  indexedDB.open("wayside-files").onsuccess = ({ target }) => {
    target.result.transaction("parts").objectStore("parts").count().onsuccess = (e) => resolve(e.target.result);
  };
})"""
HIDE = """Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"));"""
SEND = "[data-move=narrate] .main"


@pytest.fixture(autouse=True)
def _speech(microphone):
    microphone.write_bytes(clips()[0].wav)


def press(player, name):
    player.page.locator("#move").get_by_role("button", name=name, exact=True).click()


def speak(player, seconds=1):
    player.context.grant_permissions(["microphone"])
    player.page.evaluate(f"() => {{ if (!window.tracks) {{ {WATCH_THE_MICROPHONE} }} }}")
    press(player, "Record")
    player.page.wait_for_function(
        "(least) => document.querySelector('[role=timer]')?.textContent >= least",
        arg=f"0:{seconds:02}",
    )


def microphone_states(player):
    return player.page.evaluate("tracks.map((track) => track.readyState)")


def recordings(player):
    return player.page.locator("[data-log=story] audio")


def sound_of(player):
    return player.context.request.get(player.base + recordings(player).get_attribute("src")).body()


def held(player):
    return player.page.locator(".take[data-state=held]")


def memo(name="memo.wav", content=None):
    return {"name": name, "mimeType": "audio/wav", "buffer": content or clips()[1].wav}


def nothing_is_left(player):
    expect(player.page.locator(".take")).to_have_count(0)
    return any(player.page.evaluate(STORED_PARTS) == 0 for _ in range(50))


def test_one_press_starts_and_one_sends(journey):
    journeyer, guide = journey
    speak(guide, 3)
    expect(journeyer.page.locator(".waiting [data-seat]")).to_have_attribute(
        "data-writing", "aloud"
    )
    guide.page.wait_for_function(
        "() => document.querySelector('.level').style.getPropertyValue('--level') > 0.3"
    )
    journeyer.say("Go on")  # a frame leaves the recording alone
    assert microphone_states(guide) == ["live"]
    guide.sending(lambda: guide.page.dblclick(SEND))
    assert microphone_states(guide) == ["ended"]
    expect(recordings(journeyer)).to_have_count(1)
    expect(journeyer.page.locator("[data-due]")).to_be_attached()
    assert microphones.likeness(sound_of(journeyer), clips()[0].wav) > 0.8
    assert nothing_is_left(guide)
    guide.assert_live_equals_reloaded()


def test_it_can_be_heard_and_begun_again_and_goes_with_the_call(journey):
    journeyer, guide = journey
    speak(guide, 2)
    press(guide, "Stop")
    press(guide, "Play the recording")
    guide.page.wait_for_function("() => document.querySelector('.elapsed')?.textContent > '0:00'")
    press(guide, "Start again")
    expect(guide.page.get_by_role("timer")).to_have_text(re.compile("0:0[1-9]"))
    assert microphone_states(guide) == ["ended", "live"]
    guide.sending(lambda: press(guide, "Call the Challenge"))
    expect(recordings(journeyer)).to_have_count(1)
    expect(guide.page.locator("button[name=as]")).to_have_count(0)
    assert nothing_is_left(guide)


def test_it_is_sent_once_across_a_lost_answer_and_a_reload(journey):
    journeyer, guide = journey
    speak(guide)
    guide.page.route("**/move/", lambda route: route.abort())
    guide.page.click(SEND)
    expect(guide.page.locator(".refusal")).to_contain_text("No answer yet")
    guide.page.unroute_all()
    # Playwright's own way to pass a request on would leave its file behind.
    guide.page.add_init_script("""if (!sessionStorage.lost) {
      const post = fetch;
      window.fetch = (...request) => post(...request).then(() => Promise.reject(sessionStorage.lost = 1));
    }""")
    guide.page.reload()
    expect(recordings(journeyer)).to_have_count(1)
    guide.page.wait_for_function("() => sessionStorage.lost")
    with guide.page.expect_response("**/move/"):
        guide.page.reload()
    assert nothing_is_left(guide)
    expect(recordings(guide)).to_have_count(1)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda page: page.evaluate("tracks[0].dispatchEvent(new Event('mute'))"),
        lambda page: page.evaluate(HIDE),
        lambda page: page.reload(),
    ],
    ids=["a call", "a locked screen", "a reload"],
)
def test_what_was_said_outlives(player, server, interrupt):
    journeyer = remote(server).create("desert-journey", "journeyer")
    guide = remote(server, "Sam").join(journeyer.invite("guide"))
    journeyer.move("sheet")
    journeyer.move("open_scene")
    guide = player("Sam", **PHONE).take_over(guide)
    speak(guide, 2)
    interrupt(guide.page)
    expect(held(guide)).to_contain_text("cut short")
    guide.page.reload()
    guide.sending(lambda: guide.connected().page.click(SEND))
    assert microphones.seconds(sound_of(guide)) > 1


def test_it_stops_at_five_minutes(journey):
    _, guide = journey
    speak(guide)
    guide.page.evaluate("""() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 297_000;
    }""")
    expect(held(guide)).to_contain_text("as long as a recording can be")
    assert microphone_states(guide) == ["ended"]


def test_it_goes_through_the_fork_and_returns_with_a_take_back_until_it_is_struck(wandering):
    gm, wanderer = wandering
    speak(wanderer)
    wanderer.page.click(".tabbed[open] .next:visible")
    wanderer.page.wait_for_function("() => tracks[0].readyState === 'ended'")
    wanderer.move("accept_burden")
    expect(recordings(gm)).to_have_count(1)
    assert nothing_is_left(wanderer)
    wanderer.take_back()
    expect(held(wanderer)).to_be_visible()
    gm.page.click(".entry:has(audio) .handle")
    gm.sending(lambda: gm.page.click("dialog [action$='/strike/'] .danger"))
    expect(wanderer.page.locator(".refusal")).to_contain_text("Someone struck")
    assert nothing_is_left(wanderer)


def test_it_is_kept_when_play_moves_on_and_can_be_used_later(journey):
    journeyer, guide = journey
    speak(guide)
    journeyer.take_back()
    kept = guide.page.locator("[data-kept]")
    expect(kept).to_contain_text("Your recording is kept here")
    assert microphone_states(guide) == ["live"]
    press(guide, "Stop")
    with guide.page.expect_download() as saved:
        kept.locator("a[href]").click()
    assert microphones.seconds(saved.value.path().read_bytes()) > 0.5
    guide.page.evaluate("""() => {
      const key = Object.keys(localStorage).find((name) => name.startsWith("wayside:held:"));
      localStorage[key] = localStorage[key].replace("narrate:", "narrate:an-earlier-");
    }""")
    journeyer.move("open_scene")
    press(guide, "Use it now")
    guide.sending(lambda: guide.page.click(SEND))
    expect(recordings(journeyer)).to_have_count(1)
    assert nothing_is_left(guide)


def test_a_refused_file_stays_with_the_typed_words(journey):
    _, guide = journey
    guide.page.fill("[data-move=narrate] textarea", "The wind rose.")
    guide.page.set_input_files("[data-move=narrate] [name=recording]", memo(content=b"not sound"))
    guide.page.click(SEND)
    expect(guide.page.locator(".refusal")).to_contain_text("damaged")
    guide.page.reload()
    expect(held(guide)).to_contain_text("memo.wav")
    press(guide, "Discard")
    assert nothing_is_left(guide)
    expect(guide.page.locator("[data-move=narrate] textarea")).to_have_value("The wind rose.")


def test_plain_http_says_why_and_offers_the_file(player, server):
    journeyer = remote(server).create("desert-journey", "journeyer")
    link = journeyer.invite("guide")
    guide = player("Sam").join(f"http://wayside.local:{server.port}{link}")
    journeyer.move("sheet")
    journeyer.move("open_scene")
    press(guide, "Record")
    expect(guide.page.locator(".take")).to_contain_text("no microphone over plain HTTP")
    with guide.page.expect_file_chooser() as chooser:
        press(guide, "Attach a voice memo")
    chooser.value.set_files(memo())
    expect(held(guide).locator(".length")).to_have_text("0:03")
    guide.sending(lambda: guide.page.click(SEND))
    expect(guide.page.locator("[data-log=story] .recording")).to_have_text("0:03")
    # Chromium notes that it heeds this header only over HTTPS.
    guide.errors[:] = [error for error in guide.errors if "Opener-Policy" not in error]


def test_a_passage_is_marked_as_told_without_the_microphone(journey):
    journeyer, guide = journey
    guide.page.evaluate(f"() => {{ {WATCH_THE_MICROPHONE} }}")
    guide.page.click("[data-more]")
    guide.page.click("#pictures > summary")
    press(guide, "Mark as told, or attach a voice memo")
    guide.page.get_by_placeholder("One line to remember it by").fill("The well was dry.")
    guide.sending(lambda: guide.page.click(SEND))
    expect(journeyer.page.locator("[data-log=story]")).to_contain_text("The well was dry.")
    assert microphone_states(guide) == []
    assert nothing_is_left(guide)
    guide.assert_live_equals_reloaded()


def test_the_card_keeps_its_measures_meanwhile(begin):
    host, _ = begin(**PHONE)
    measures = Measures([host], thorough=True)
    host.form("narrate")
    speak(host)
    for name in ("Stop", "Start again", "Don’t record", "Type instead"):
        measures.seen.clear()
        measures()
        press(host, name)
    assert not measures.faults


def test_a_recording_is_kept_while_the_host_has_turned_them_off(journey):
    journeyer, guide = journey
    speak(guide, 2)
    press(guide, "Stop")
    journeyer.page.goto(journeyer.page.url + "host/")
    journeyer.page.get_by_role("button", name="Turn recordings off").click()
    expect(held(guide)).to_contain_text("turned off")
    expect(held(guide)).not_to_contain_text("moved on")
    journeyer.page.wait_for_selector("[data-cover]", state="detached")
    journeyer.page.get_by_role("button", name="Turn recordings on").click()
    expect(held(guide)).not_to_contain_text("turned off")
    guide.sending(lambda: guide.page.click(SEND))
    expect(recordings(guide)).to_have_count(1)
