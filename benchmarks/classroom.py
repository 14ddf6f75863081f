"""Thirty visitors on one server on loopback, each changing data and α, beside one large job.

Visitors speak Streamlit's own protocol, since thirty browsers would take the server's two cores.
Each pastes tables whose names hold its own number, and checks that no other number ever shows.
"""

import asyncio
import json
import random
import re
import sys
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

import lingam_core as lc
from tests.browser.driver import serve

Widgets = dict[str, dict[str, Any]]  # a widget's key -> its state
VISITORS, THINKING_SECONDS = 30, (3, 12)
LARGE_JOB = "variables=34&rows=2000&seed={}"  # MODELFIT's path takes about 20 s here


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Visitor:
    def __init__(self, socket: Any, number: int, tally: Tally) -> None:
        self.socket, self.number, self.tally = socket, number, tally
        self.saw_own_data = False
        self.ids: dict[str, str] = {}  # a widget's key -> the id that the server gave it

    async def act(self, page: str, widgets: Widgets | None = None, query: str = "") -> None:
        """Send one click, and wait until the page is complete."""
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = page, query
        for key, value in (widgets or {}).items():
            message.rerun_script.widget_states.widgets.add(id=self.ids[key], **value)
        start = monotonic()
        await self.socket.send(message.SerializeToString())
        while not self._is_last(await self.socket.recv()):
            pass
        self.tally.seconds.append(monotonic() - start)

    def _is_last(self, content: bytes) -> bool:
        reply = ForwardMsg.FromString(content)
        if reply.delta.new_element.HasField("exception"):
            self.tally.errors.append("an exception")
        owners = {int(number) for number in re.findall(rb"visitor(\d\d)x", content)}
        self.saw_own_data |= self.number in owners
        if owners - {self.number}:
            self.tally.errors.append("another visitor's data")
        for found in re.finditer(rb"\$\$ID-[0-9a-f]{32}-(\w[\w.:-]*)", content):
            # A protobuf string is followed by the next field, so its length is read from before it.
            whole = content[found.start() : found.start() + content[found.start() - 1]].decode()
            self.ids[whole.split("-", 2)[2]] = whole
        return reply.HasField("script_finished") and (
            reply.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
        )

    async def move_alpha(self, rng: random.Random) -> None:
        view = {"level": rng.randrange(len(lc.ALPHAS)), "truth": False, "tick": monotonic()}
        await self.act("", {"explore": {"json_value": json.dumps({"view": view})}})

    async def change_data(self, rng: random.Random) -> None:
        table = lc.simulate(rng.randint(5, 12), 1000, seed=rng.randrange(10**6)).frame
        text = table.add_prefix(f"visitor{self.number:02}").round(4).to_csv(sep="\t", index=False)
        paste: Widgets = {"data.source": {"string_value": "Paste"}}
        await self.act("data")
        await asyncio.sleep(1)
        await self.act("data", paste)
        await asyncio.sleep(1)
        submit = next(key for key in self.ids if key.startswith("FormSubmitter:data.paste"))
        filled: Widgets = {"data.text": {"string_value": text}, submit: {"trigger_value": True}}
        await self.act("data", paste | filled)
        await asyncio.sleep(1)
        self.saw_own_data = False
        await self.act("")
        if not self.saw_own_data:
            self.tally.errors.append("the pasted table is not on Explore")


async def student(address: str, number: int, end: float, tally: Tally) -> None:
    rng = random.Random(number)
    await asyncio.sleep(rng.uniform(0, THINKING_SECONDS[1]))
    async with connect(address, max_size=None, proxy=None) as socket:
        visitor = Visitor(socket, number, tally)
        await visitor.act("")
        while monotonic() < end:
            await asyncio.sleep(rng.uniform(*THINKING_SECONDS))
            await (visitor.change_data if rng.random() < 0.25 else visitor.move_alpha)(rng)


async def large_jobs(address: str, end: float, tally: Tally) -> None:
    while monotonic() < end - 30:
        await asyncio.sleep(30)
        async with connect(address, max_size=None, proxy=None) as socket:
            await Visitor(socket, 99, tally).act("", query=LARGE_JOB.format(len(tally.seconds)))


async def lecture(address: str, server: psutil.Process, seconds: float) -> None:
    end, tally, large, memory = monotonic() + seconds, Tally(), Tally(), []

    async def watch() -> None:
        for _ in range(5):
            await asyncio.sleep(seconds / 5)
            memory.append(f"{server.memory_info().rss / 1e6:.0f}")

    students = [student(address, number, end, tally) for number in range(VISITORS)]
    everyone = asyncio.gather(watch(), large_jobs(address, end, large), *students)
    await asyncio.wait_for(everyone, seconds + 300)
    middle, high, worst = np.percentile(tally.seconds, [50, 95, 100])
    print(f"| {VISITORS} visitors for {seconds / 60:.0f} minutes | Measured |\n|---|---|")
    print(f"| Responses | {len(tally.seconds):,}, beside {len(large.seconds)} large jobs |")
    print(f"| Errors or leaks | {len(tally.errors + large.errors)} |")
    print(f"| Median, 95th percentile, worst | {middle:.2f} s, {high:.2f} s, {worst:.1f} s |")
    print(f"| Server memory after each fifth | {', '.join(memory)} MB |")


def main(seconds: float = 600) -> None:
    with serve(log=sys.stderr) as (url, process):
        address = url.replace("http", "ws") + "/_stcore/stream"
        asyncio.run(lecture(address, psutil.Process(process.pid), seconds))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
