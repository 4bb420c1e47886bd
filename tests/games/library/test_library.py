import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.support.guests import Guest, desert, hurry, refusal, to_the_vote, wandering

HOSTILE = (
    '<script>x</script> <stamp> <seat> [a](javascript:x) ![i](u) `c` {{ 7 }} "q" &amp; '
    "http://a.b\n# h\n- l\n1. n\n> q\n===\n\n    code"
)


def titles(guest, query=""):
    return [link.text for link in guest.page(f"/{query}").select(".cards h3 a")]


def found(guest, query, path="search/"):
    page = BeautifulSoup(guest.get(path, data={"q": query}).content, "html.parser")
    return [mark.text for mark in page.select("mark")]


def test_my_sessions_are_ordered_filtered_and_paged():
    me = Guest("Maya").create("desert-journey", "journeyer", "My move")
    me.create("desert-journey", "guide", "Running")
    me.create("wanderers", "gm", "Finished").host("abandon")
    assert titles(me) == ["My move", "Running", "Finished"]
    assert me.page("/").title.text.startswith("● Your move (1)")
    assert titles(me, "?show=waiting") == ["My move"]
    assert titles(me, "?show=finished") == titles(me, "?game=wanderers") == ["Finished"]
    assert titles(Guest("Stranger")) == []
    for n in range(10):
        me.create("desert-journey", "guide", f"More {n}")
    assert titles(me, "?page=2") == ["Finished"]


def test_each_decision_flags_its_player_and_clears(dice):
    journeyer, guide, voice = table = desert()

    def flagged():
        at_table = [g for g in table if g.page().title.text.startswith("●")]
        assert at_table == [g for g in table if g.page("/").select(".card.due")]
        return at_table

    assert flagged() == [guide]
    to_the_vote(journeyer, guide)
    assert flagged() == [voice]
    voice.move("vote", side="abstain")
    dice += [2] * 4
    journeyer.move("roll")
    assert flagged() == [journeyer]
    gm, player = table = wandering(1)
    player.move("accept_burden")
    assert flagged() == [gm]


def test_the_story_has_chapters_contents_and_talk_on_request():
    journeyer, _, voice = table = desert()
    journeyer.move("narrate", text="One *soft* line.\r\n\r\nTwo.")
    voice.say("Chatter")
    hurry(table)
    page = journeyer.page("story/")
    chapters = [f"#{chapter['id']}" for chapter in page.select(".opener")]
    assert len(chapters) >= 5
    assert [link["href"] for link in page.select(".contents a")] == chapters
    assert [p.text for p in page.select_one(".prose:has(em)").select("p")] == [
        "One soft line.",
        "Two.",
    ]
    assert page.select(".as-roll details")
    assert not page.select(".as-roll details[open]")
    assert "Chatter" not in page.text
    assert "Chatter" in journeyer.text("story/?talk=on")


def test_replay_and_charts_show_each_moment_as_it_stood(dice):
    journeyer, guide = desert(voices=0)
    to_the_vote(journeyer, guide)
    dice += [1, 2, 2, 6]
    journeyer.move("roll")
    before = journeyer.session.sequence
    values = [
        [b.text for b in guide.page(f"replay/?step={n}").select(".trait b")] for n in (4, 5, 99)
    ]
    assert values == [["3", "1", "0"], ["3", "2", "0"], ["3", "2", "0"]]
    assert journeyer.session.sequence == before
    sheet, odds, faces = (
        [[c.text for c in row.select("th, td")][:4] for row in t.select("tbody tr")]
        for t in guide.page("shape/").select("table")
    )
    assert sheet == [["Start", "3", "1", "0"], ["Scene 1", "3", "2", "0"]]
    assert odds == [["Start", "89.1%"], ["Scene 1", "77.3%"]]  # 4 dice against 2, then against 3
    assert [row[1:3] for row in faces] == [[seen, "0.7"] for seen in "120001"]
    assert "Noor wins 68.75% · tie 25.00%" in guide.text("shape/")


def test_the_pool_is_charted_by_turn():
    gm, one, two = wandering()
    one.move("accept_burden")
    gm.move("place_burden")
    two.move("add")
    rows = [
        [cell.text for cell in row.select("th, td")]
        for row in one.page("shape/").select("tbody tr")
    ]
    assert rows == [["Crossroad 1, start", "3", "0"], ["Crossroad 1, turn 1", "2", "1"]]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("ÉTÉ", ["été"]),
        ("E\u0301TE\u0301", ["été"]),
        ("STRASSE", ["Straße"]),
        ("ΟΔΌΣ", ["οδός"]),
        ("istanbul", ["İstanbul"]),
        ("0%", ["0%"]),
        ("in soft rain", ["in soft rain"]),
        ("LONG WAY", ["Long Way"]),
        ("%x", []),
        ("a_b", ["a_b"]),
        ("r_in", []),
        ('"it\'s"', ["“it’s”"]),
        ("\\", []),
    ],
)
def test_search_ignores_case_and_takes_everything_as_text(query, matches):
    journeyer, guide = desert(voices=0)
    journeyer.move(
        "narrate", text="Straße, été, οδός, İstanbul: 100% a_b “it’s” x in **soft** rain"
    )
    assert found(guide, query) == found(guide, query, "/search/") == matches


def test_a_match_links_to_its_passage():
    journeyer, _, voice = desert()
    voice.say("a needle here")
    path, anchor = journeyer.page("/search/?q=NEEDLE").select_one(".matches a")["href"].split("#")
    assert "a needle here" in journeyer.page(path).select_one(f"[data-entry]:has(#{anchor})").text


def test_a_share_link_is_read_only_unlisted_and_revocable():
    host, *_ = desert()
    spectator = host.share()
    response = spectator.get()
    assert "stood in the rain" in response.content.decode()
    assert "noindex" in response["X-Robots-Tag"]
    assert not spectator.page().select("form[method=post]")
    host.host("unshare")
    assert "revoked" in refusal(spectator.get("story/"))


def test_players_text_stays_text_everywhere():
    title = '../"<b>é\\;\r\nX: y'
    host = Guest("<i>M</i>").create("desert-journey", "journeyer", title)
    host.move("sheet", name="<u>*N*</u>", city=HOSTILE, desert=HOSTILE, details=HOSTILE)
    host.move("open_scene", text=HOSTILE)
    host.say(HOSTILE)
    for path in (
        "",
        "story/?talk=on",
        "replay/?step=9",
        "search/?q=<script>",
        "export.html",
        "/",
        "/characters/",
    ):
        page = host.page(path)
        assert not page.select(
            "script:not([src]), u, stamp, a[href^=javascript], img[src=u], "
            "i:not(.opening, .book .line > i, .book .gloss > i)"
        )
    assert (
        host.page("story/").text.count("<stamp> <seat>") == 7
    )  # cast, Traits twice, scene, contents
    markdown = host.get("export.md?talk=on")
    shown = BeautifulSoup(MarkdownIt("commonmark").render(markdown.content.decode()), "html.parser")
    assert {tag.name for tag in shown.find_all()} <= {
        "h1",
        "h2",
        "p",
        "ul",
        "li",
        "strong",
        "br",
        "blockquote",
    }
    assert (
        len(shown.select("h1")),
        len(shown.select("ul")),
        len(shown.select("blockquote blockquote")),
    ) == (1, 2, 0)
    assert '[a](javascript:x) ![i](u) `c` {{ 7 }} "q" &amp;' in shown.text
    assert markdown["Content-Disposition"] == "attachment; filename*=utf-8''b%C3%A9-x-y.md"


def test_a_roll_keeps_its_meaning_in_every_export(dice):
    journeyer, guide, voice = desert()
    to_the_vote(journeyer, guide)
    voice.move("vote", side="opposing")
    dice += [6, 1, 2, 3, 5]
    journeyer.move("roll")
    journeyer.move("break_tie", winner="opposing")
    for text in (guide.text("export.md"), guide.page("export.html").text):
        for part in (
            "Journey Challenge",
            "from “I want to finish the boat”",
            "from the Voices",
            "calls the tie",
            "grows to 2",
        ):
            assert part in text
    assert "6, 1, 2" in guide.text("export.md")
    assert not guide.page("export.html").select("link, script, img")
    assert guide.export()["journeys"] == [
        {
            "ending": None,
            "sheet": {"city": [3], "desert": [2], "edge": 0},
            "challenges": [
                {
                    "scene": 1,
                    "type": "journey",
                    "sheet": {"city": [3], "desert": [1], "edge": 0},
                    "city_trait": 0,
                    "desert_trait": 0,
                    "voices": "opposing",
                    "edge_side": None,
                    "dice": {"journeyer": [6, 1, 2], "opposing": [3, 5], "edge": []},
                    "winner": "opposing",
                }
            ],
        }
    ]


def test_a_character_carries_name_and_details_into_a_fresh_sheet():
    me = Guest("Maya")
    me.post("/characters/", {"name": "Brakka", "details": "A paladin", "origin": "Dungeons"})
    query = "?" + me.page("/characters/").select_one("a[href*=character\\=]")["href"].split("?")[1]
    me.create("desert-journey", "journeyer", "First", query).move("sheet", city="rise", desert="it")
    (card,) = me.page("/characters/").select("article")
    assert all(
        part in card.text for part in ("Brakka", "A paladin", "City 3: I want to rise", "First")
    )
    me.join(Guest("GM").create("wanderers", "gm", "Second").invite("wanderer"))
    me.send(me.page("character/").select_one("main form"))
    me.move("sheet")
    (card,) = me.page("/characters/").select("article")
    assert all(part in card.text for part in ("Brakka", "Background", "First", "Second"))
    thief = Guest("Thief").create("desert-journey", "journeyer", query=query)
    assert "Brakka" not in thief.text()


@pytest.mark.parametrize(
    ("game", "rulings"),
    [
        ("desert-journey", [f"D{n}" for n in (*range(1, 9), *range(17, 35))]),
        ("wanderers", [f"W{n}" for n in range(1, 21)]),
    ],
)
def test_the_rules_pages_give_every_ruling(game, rulings):
    page = Guest("Reader").page(f"/rules/{game}/")
    assert sorted(item["id"] for item in page.select("li[id]")) == sorted(rulings)
    assert len(page.select("main section")) == (8 if game == "desert-journey" else 0)


def test_right_to_left_names_cannot_reorder_a_sentence():
    host = Guest("سلمى").create("wanderers", "gm")
    assert "<bdi>سلمى</bdi> opens the table" in host.text()
