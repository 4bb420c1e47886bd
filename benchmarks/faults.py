"""`make faults`: race every move through kills and hangs, then check that nothing was lost.

Loopback only. It signals only the processes that it started.
"""

import argparse
import asyncio
import io
import json
import random
import re
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import aiohttp

from benchmarks import absent, bots, lone_players
from tests.support.receivers import Receiver
from tests.support.server import Server, wayside
from tests.support.services import Postgres, Redis, Service, sqlite_locked
from tests.support.tones import heard, tone

# Each accepted form leaves exactly one entry with a key. A pause may be a no-op, so is left out.
_COUNT_KEYS = """
import json
from games.models import GameSession
print(json.dumps({
    s.id: [s.log.exclude(key=None).exclude(data__regex='"what":"(joined|paused|resumed)"').count(),
           s.log.count(), s.sequence]
    for s in GameSession.objects.filter(imported=False)
}))
"""
_SPOKEN = "seconds"  # in a form that goes with a recording of that length


class Run:
    def __init__(self, http: aiohttp.ClientSession, servers: Sequence[Server]) -> None:
        self.http, self.servers, self.rng = http, servers, random.Random(1)
        self.bases = [server.url for server in servers]
        self.accepted: dict[str, set[str]] = {}
        self.recorded: dict[str, dict[str, int]] = defaultdict(dict)  # seconds, by session and key
        self.said: list[str] = []
        self.kinds: Counter[str] = Counter()
        self.retries = self.hangs = 0
        self.playing = True

    async def send(self, browser: bots.Browser, action: str, form: bots.Form) -> int:
        """As a page's outbox does: again and again, until there is an answer."""
        seconds = int(form.get(_SPOKEN, 0))
        recording = tone(seconds) if seconds else b""
        for _ in range(600):
            try:
                reply = await browser.post(
                    f"{browser.url}{action}/", form, self.rng.choice(self.bases), recording
                )
            except (aiohttp.ClientError, OSError):
                reply = None
            if reply and reply.status != 503:
                break
            self.retries += 1
            await asyncio.sleep(0.2)
        assert reply is not None
        assert reply.status in (204, 422), await reply.text()
        if reply.status == 204 and action != "pause":
            self.accepted[browser.url.split("/")[2]].add(form["key"])
            if seconds:
                self.recorded[browser.url.split("/")[2]][form["key"]] = seconds
            self.kinds[form.get("move", action)] += 1
            self.said += [form["text"]] if action == "say" else []
        return int(reply.headers.get("Wayside-Sequence", 0))

    async def race(self, table: bots.Table) -> None:
        """Everyone who can move does so at once, twice, and against a rival form."""
        rng, sends = table.rng, []
        for browser in table.browsers:
            forms = browser.forms(leading=rng.random() < 0.85)
            for body in rng.sample(forms, min(len(forms), 2)):
                for _ in range(rng.randint(1, 2)):
                    form = bots.fill(body, rng, finish=table.finish)
                    if 'name="recording"' in body and (not self.recorded or rng.random() < 0.1):
                        form |= {"text": "", _SPOKEN: str(rng.randint(1, 3))}
                    sends.append((browser, "move", form))
            if rng.random() < 0.15:
                sends.append(
                    (browser, "say", {"channel": "table", "text": f"said-{rng.randbytes(6).hex()}"})
                )
            if rng.random() < 0.2 and (
                undo := re.search(r'id="take-back".*?name="prompt" value="(\d+)"', browser.card)
            ):
                sends.append((browser, "take-back", {"prompt": undo[1]}))
            if "data-paused" in browser.card or rng.random() < 0.01:
                sends.append(
                    (browser, "pause", {"paused": "off" if "data-paused" in browser.card else "on"})
                )
        keyed = [
            (browser, action, form | {"key": rng.randbytes(8).hex()})
            for browser, action, form in sends
        ]
        answers = await asyncio.gather(*(self.send(*send) for send in keyed * 2))
        await table.reach(max(answers, default=0))

    async def play(self, tables: list[bots.Table]) -> None:
        for table in tables:
            self.accepted[table.browsers[0].url.split("/")[2]] = set()
        for table in tables:
            await table.connect()
            for round_ in range(60):
                # On a slow machine, a few kills can be over before any recording has got through.
                if table.ended or (self.recorded and not self.playing):
                    break
                table.finish = round_ > 30
                await self.race(table)
            table.close()

    async def hang(self, service: Service | None) -> None:
        """It lasts until every server has named the part, which each must do while it hangs."""
        part = "layer" if isinstance(service, Redis) else "database"
        with service.hung() if service else sqlite_locked(self.servers[0].data_dir):
            for base in self.bases:
                async with asyncio.timeout(20), self.http.get(f"{base}/healthz") as reply:
                    assert (await reply.json())[part] == "down", "a hang was not reported"
            await asyncio.sleep(1)
        self.hangs += 1

    async def disturb(self, kills: int, services: Sequence[Service]) -> None:
        for kill in range(kills):
            await asyncio.sleep(self.rng.uniform(0.5, 1.5))
            server = self.servers[kill % len(self.servers)]
            server.kill()
            await asyncio.to_thread(server.start)
            for n, service in enumerate(services):
                if kill % 10 == n:
                    await asyncio.sleep(1)
                    service.crash()
                    await asyncio.to_thread(service.start)
            for n, hanging in enumerate(services or [None], 2):
                if kill % 10 == n:
                    await asyncio.sleep(1)
                    await self.hang(hanging)
        self.playing = False

    async def check_recordings(self, browser: bots.Browser) -> None:
        """Each accepted one is in the story once, and plays to its end."""
        async with self.http.get(
            f"{browser.base}{browser.url}export.wayside", headers=browser.headers
        ) as reply:
            file = io.BytesIO(await reply.read())
        lengths = []
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as files:
                sounds = (files.read(name) for name in files.namelist() if name.endswith(".mp3"))
                lengths = sorted(round(heard(sound)[0]) for sound in sounds)
        sent = self.recorded.get(browser.url.split("/")[2], {})
        assert lengths == sorted(sent.values()), "a recording was lost, doubled or cut short"

    async def check(self, tables: list[bots.Table]) -> None:
        server, everything = self.servers[0], ""
        counts = json.loads(
            wayside(server.data_dir, "shell", "-v0", "-c", _COUNT_KEYS, **server.env).stdout
        )
        for table in tables:
            session = table.browsers[0].url.split("/")[2]
            keys, entries, sequence = counts[session]
            assert keys == len(self.accepted[session]), "a move was lost or doubled"
            assert entries == sequence, "the log has a gap"
            await (await table.connect()).reach(sequence)
            for browser in table.browsers:
                export = await browser.get(browser.url + "export.json")
                visible = [entry["sequence"] for entry in json.loads(export)["log"]]
                assert (browser.entries, browser.gaps) == (visible, 0), "a browser did not converge"
            table.close()
            await self.check_recordings(browser)
            everything += export
            # An import checks the state against the log, and each roll against its dice.
            upload = aiohttp.FormData({"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
            upload.add_field("file", export.encode(), filename="a.json")
            async with self.http.post(
                browser.base + "/import/",
                data=upload,
                headers=browser.headers,
                allow_redirects=False,
            ) as reply:
                assert reply.status == 302, re.findall("data-refusal>(.*?)<", await reply.text())
        assert all(everything.count(text) == 1 for text in self.said), "talk was lost or doubled"


async def _run(
    servers: Sequence[Server], services: Sequence[Service], kills: int, receiver: Receiver
) -> str:
    async with bots.client() as http:
        run = Run(http, servers)
        tables = [
            await bots.Table.open(http, run.bases, seed) for seed in range(6 + kills // 3 * 3)
        ]
        alone = [await lone_players.sit(http, run.bases[0], seed) for seed in range(4)]
        run.accepted |= {browser.url.split("/")[2]: set() for browser in alone}
        slow = await absent.AbsentTable.open(http, run.bases, receiver)
        run.accepted[slow.session] = set()
        await asyncio.gather(
            run.disturb(kills, services),
            slow.play(run.send, lambda: run.playing),
            *(run.play(tables[n::3]) for n in range(3)),
            *(lone_players.play(b, run.send, lambda: run.playing, n) for n, b in enumerate(alone)),
        )
        await run.check(tables)
        told = await slow.check()
        dealt = sum([await lone_players.stand_ins_entries(browser) for browser in alone])
    moves = sum(map(len, run.accepted.values()))
    assert moves, "nothing was played"
    recorded = sum(map(len, run.recorded.values()))
    assert recorded, "nothing was recorded"
    assert dealt, "no stand-in moved"
    assert run.retries, "no fault met a move"
    played = f"{moves} accepted forms of {len(run.kinds)} kinds ({recorded} recorded), {run.retries} retries"
    queued = f"{dealt} entries by stand-ins, {told}"
    return f"{kills} kills, {run.hangs} hangs, {played}, {queued}: none lost or doubled"


def fault_run(stack: str, kills: int, folder: Path) -> str:
    with ExitStack() as started:
        services: list[Service] = []
        env = {"WAYSIDE_HEARTBEAT_SECONDS": "1", "WAYSIDE_DATABASE_WAIT_SECONDS": "2"}
        env |= absent.settings(receiver := started.enter_context(Receiver()))
        if stack == "postgres":
            redis, postgres = started.enter_context(Redis()), started.enter_context(Postgres())
            services, env = (
                [redis, postgres],
                env | {"REDIS_URL": redis.url, "DATABASE_URL": postgres.url},
            )
        servers = [
            started.enter_context(Server(folder / "data", **env))
            for _ in range(2 if services else 1)
        ]
        return asyncio.run(_run(servers, services, kills, receiver))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "stacks", nargs="*", default=["sqlite", "postgres"], help="sqlite, postgres"
    )
    parser.add_argument("--kills", type=int, default=100)
    options = parser.parse_args()
    for stack in options.stacks:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{stack}: {fault_run(stack, options.kills, Path(scratch))}", flush=True)
