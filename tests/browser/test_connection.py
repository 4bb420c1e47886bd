import pytest
from playwright.sync_api import expect

from tests.support.chromium import level
from tests.support.wire import Wire, lose_answer

pytestmark = pytest.mark.slow


def says_reconnecting(player):
    expect(player.page.locator("#connection")).to_contain_text("Reconnecting")


def has_caught_up(player, *texts):
    player.connected()
    for text in texts:
        expect(player.page.locator("[data-entry]", has_text=text)).to_have_count(1)
    expect(player.page.locator("#connection")).to_be_empty()
    player.assert_live_equals_reloaded()


def test_every_close_code_reconnects_and_catches_up(begin):
    host, other = begin()
    wire = Wire(other)
    for code in (1000, 1001, 1011, 1012):
        wire.sockets[-1].close(code=code)
        says_reconnecting(other)
        host.move("narrate", text=f"After {code}")
        has_caught_up(other, f"After {code}")


def test_a_socket_that_looks_open_but_is_dead(begin):
    host, other = begin()
    wire = Wire(other)
    dead = wire.sockets[-1]
    wire.drop = lambda socket, frame: socket is dead
    host.move("narrate", text="While asleep")
    other.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    says_reconnecting(other)
    has_caught_up(other, "While asleep")


@pytest.mark.parametrize("more", [[], ["Heard"]])
def test_a_dropped_push(journey, more):
    host, other = journey
    wire = Wire(other)
    wire.drop = lambda socket, frame: "Dropped" in frame
    other.page.evaluate("""() => new MutationObserver(() => {
      window.said ||= connection.textContent.startsWith("Reconnecting");
    }).observe(connection, { childList: true })""")
    for text in ("Dropped", *more):
        host.move("narrate", text=text)
    other.page.wait_for_function("() => window.said")
    has_caught_up(other, "Dropped", *more)


def test_a_restart_resumes_play_and_sends_what_waited(begin, server):
    host, other = begin()
    server.kill()
    says_reconnecting(other)
    field = other.page.locator("[data-say=table] [name=text]")
    field.fill("Anyone there?")
    field.press("Enter")
    expect(other.page.locator("#unsent")).to_contain_text("Anyone there?")
    server.start()
    has_caught_up(other, "Anyone there?")
    has_caught_up(host, "Anyone there?")
    expect(host.page.locator(".people [data-here=yes]")).to_have_count(2)
    host.move("narrate")


def test_a_move_whose_answer_is_lost_counts_once_even_from_a_new_tab(begin):
    host, other = begin()
    host.page.route("**/move/", lose_answer)
    form = host.form("narrate")
    form.locator("textarea").fill("Only once")
    form.locator("button.main").click()
    expect(host.page.locator(".refusal")).to_contain_text("No answer yet")
    url = host.page.url
    host.page.close()
    host.page = host.new_tab()
    with host.page.expect_response("**/move/"):
        host.page.goto(url)
    expect(host.form("narrate").locator("textarea")).to_have_value("")
    has_caught_up(other, "Only once")


def test_words_sent_offline_are_posted_once(begin):
    host, other = begin()
    host.context.set_offline(True)
    form = host.form("narrate")
    form.locator("textarea").fill("From the tunnel")
    form.locator("button.main").click()
    says_reconnecting(host)
    host.context.set_offline(False)
    has_caught_up(other, "From the tunnel")
    expect(form.locator("textarea")).to_have_value("")


def test_play_goes_on_by_polling_where_sockets_are_blocked(begin):
    host, other = begin()
    wire = Wire(other)
    wire.cut()
    other.connected("polling")
    host.move("narrate", text="By the slow road")
    expect(other.page.locator("[data-log=story]")).to_contain_text("By the slow road")
    other.say("Got it")
    level([host, other])
    expect(host.page.locator(".people [data-here=yes]")).to_have_count(2)
    other.assert_live_equals_reloaded()


def test_presence_and_writing(begin):
    host, other = begin()
    row = host.page.locator(".people li", has_text="Sam")
    other.page.locator("[data-say=table] [name=text]").press_sequentially("hm")
    expect(row).to_have_attribute("data-writing", "")
    other.page.close()
    expect(row).to_have_attribute("data-here", "no")


def test_a_removed_players_page_stops_at_once(begin):
    host, other = begin()
    tools = host.new_tab()
    tools.goto(host.page.url + "host/")
    tools.click("text=Remove from the table")
    tools.click("text=Remove them")
    other.connected("gone")
    needed = other.page.get_attribute("main", "data-role") == "guide"  # so emptied, not removed
    reason = "taken you out of your seat" if needed else "removed you from this table"
    expect(other.page.locator("#connection")).to_contain_text(reason)
    assert "Your move" not in other.page.title()
    host.say("Behind their back")
    assert not any("Behind their back" in frame for frame in other.frames)
    host.assert_live_equals_reloaded()
