"""Nothing plays by itself. One press plays a passage, all that was missed, or the whole book."""

import pytest
from playwright.sync_api import expect

from tests.support.remote import remote
from tests.support.voices import Clip, clips, needs_voices

pytestmark = [pytest.mark.slow, needs_voices]

# Notes all that sounds. Chromium on a server has no voices, so it is given some.
EARS = """
  window.heard = [];
  const play = HTMLMediaElement.prototype.play;
  HTMLMediaElement.prototype.play = function () {
    window.sounding = this;
    this.ontimeupdate = () => this.currentTime > 0 && heard.at(-1) !== this.src && heard.push(this.src);
    return play.call(this);
  };
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => window.voices ?? [];
  speechSynthesis.speak = (utterance) => {
    if (utterance.text) heard.push(`${utterance.voice.name}: ${utterance.text}`);
    setTimeout(() => utterance.onend?.(), 20);
  };
"""
VOICES = """window.voices = [
  { name: "cloud", lang: "en-US", localService: false, default: true },
  { name: "German", lang: "de-DE", localService: true, default: false },
  { name: "English", lang: "en_GB", localService: true, default: false },
];"""


def tell(player, seconds=0.5):
    wav = Clip(clips()[0].samples[: 2 * int(16_000 * seconds)], "").wav
    memo = {"name": "memo.wav", "mimeType": "audio/wav", "buffer": wav}
    player.page.set_input_files("[data-move=narrate] [name=recording]", memo)
    player.move("narrate")


def addresses(page):
    return page.locator(".recording audio").evaluate_all("all => all.map((each) => each.src)")


def test_a_passage_plays_on_through_a_change_and_falls_silent_when_struck(journey):
    journeyer, guide = journey
    journeyer.page.evaluate(f"() => {{ {EARS} }}")
    tell(guide, 7)
    button = journeyer.page.get_by_role("button", name="Play the recording")
    expect(button).to_be_visible()
    assert journeyer.page.evaluate("window.sounding") is None
    button.click()
    journeyer.page.wait_for_function("() => sounding.currentTime > 0")
    journeyer.page.evaluate("sounding.playbackRate = 0.25")
    guide.page.click(".entry:has(audio) .handle")
    guide.page.fill("dialog textarea", "The well was dry.")
    guide.sending(lambda: guide.page.click("dialog [action$='/correct/'] .primary"))
    expect(journeyer.page.locator(".entry:has(audio)")).to_contain_text("The well was dry.")
    expect(button).to_have_attribute("aria-pressed", "true")
    assert not journeyer.page.evaluate("sounding.paused")
    guide.page.click(".entry:has(audio) .handle")
    guide.sending(lambda: guide.page.click("dialog [action$='/strike/'] .danger"))
    expect(button).to_have_count(0)
    assert journeyer.page.evaluate("sounding.paused && !sounding.src")


def test_one_press_plays_what_was_missed(journey):
    journeyer, guide = journey
    tell(guide)
    journeyer.reach(guide.sequence)
    seat = journeyer.page.url
    journeyer.page.goto("about:blank")
    tell(guide)
    guide.move("narrate", text="The well was dry.")
    tell(guide)
    journeyer.page.add_init_script(EARS)
    journeyer.page.goto(seat)
    journeyer.page.get_by_role("button", name="Play what you missed").click()
    expect(journeyer.page.locator("#listening")).to_contain_text("Typed passages are skipped")
    expect(journeyer.page.locator("#listening")).to_be_hidden()
    assert journeyer.page.evaluate("heard") == addresses(journeyer.page)[1:]


def test_the_book_is_played_through_in_the_players_voices_and_the_devices_own(journey):
    _, guide = journey
    tell(guide, 2)
    guide.move("narrate", text="The well was dry.\n\nNobody came.")
    page = guide.page
    page.add_init_script(EARS + VOICES)
    page.goto(page.url + "story/")
    page.get_by_role("button", name="Listen").click()
    page.wait_for_function("() => window.sounding?.currentTime > 0")
    page.get_by_role("button", name="Pause listening").click()
    expect(page.locator("[data-sounding] .recording")).to_be_in_viewport()
    assert page.evaluate("sounding.paused")
    page.get_by_role("button", name="Pause listening").click()
    expect(page.locator("#listening")).to_be_hidden()
    *before, recording, first, second = page.evaluate("heard")
    assert before[-1].startswith("English: ")
    assert "stood in the rain" in before[-1]
    assert [recording] == addresses(page)
    assert [first, second] == ["English: The well was dry.", "English: Nobody came."]


def test_a_typed_book_is_offered_only_with_a_voice_of_the_device_in_its_language(player, server):
    host = remote(server).create("desert-journey", "journeyer", language="es")
    remote(server, "Sam").join(host.invite("guide"))
    host.move("sheet")
    host.move("open_scene")
    page = player("Maya").take_over(host).page
    page.add_init_script(EARS + VOICES + "voices.push({ lang: 'es-ES', localService: false });")
    page.goto(page.url + "story/")
    expect(page.locator("[data-listen]")).to_be_hidden()
    page.evaluate("""voices.push({ lang: "es-MX", localService: true });
      speechSynthesis.dispatchEvent(new Event("voiceschanged"));""")
    expect(page.locator("[data-listen]")).to_be_visible()
