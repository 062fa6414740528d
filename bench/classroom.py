"""A class of WebSocket clients, each pressing Next every 2 s. Run it with `python -m bench.classroom`."""

import asyncio
import itertools
import json
import random
import sys
import time
from collections.abc import Iterator
from statistics import quantiles

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from bench.figures import Figure, print_table
from bench.page import stock_server
from tests import browser

PAUSE, CLICKS = 2.0, 12


class Student:
    """Says to the stock page what a browser would."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.page, self.drawn = socket, "", ""
        self.widgets: dict[str, tuple[str, str]] = {}  # by name, each one's id and fragment

    async def run(self, fragment: str = "", **widget: object) -> None:
        """Ask for a run, and wait for its end."""
        request, reply = BackMsg(), ForwardMsg()
        request.rerun_script.query_string = "data=zhou_watermelon_3.0"
        request.rerun_script.page_script_hash, request.rerun_script.fragment_id = self.page, fragment
        if widget:
            request.rerun_script.widget_states.widgets.add(**widget)
        await self.socket.send(request.SerializeToString())
        while reply.WhichOneof("type") != "script_finished":
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            self.page, element = reply.navigation.page_script_hash or self.page, reply.delta.new_element
            assert not element.HasField("exception"), element.exception.message
            if name := element.button.id or element.bidi_component.id:
                self.widgets[element.button.label or name.rpartition("-")[2]] = name, reply.delta.fragment_id
            if element.bidi_component.id:
                self.drawn = element.bidi_component.json

    async def arrive(self) -> None:
        await self.run()

    async def click(self, number: int) -> None:
        await self.run(id=self.widgets["Next"][0], trigger_value=True)


class OurStudent(Student):
    async def post(self, board: str, *event: object) -> None:
        name, fragment = self.widgets[board]
        post = {"event": "post", "value": {"sender": "bench", "stored": None, "events": [event]}}
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{name}__events"
        await self.run(fragment, id=trigger, json_trigger_value=json.dumps([post]))

    async def arrive(self) -> None:
        await self.run()
        await self.post("greeter", 1, "hello", "", json.dumps({"shelf": {}, "tab": None}))
        self.step = 0

    async def click(self, number: int) -> None:
        self.step = (self.step + 1) % 8
        await self.post("walkthrough", number + 2, "next" if self.step else "start")
        assert f'data-step="{self.step}"' in json.loads(self.drawn)["html"]


async def lesson(kind: type[Student], address: str, students: int) -> float:
    """The 95th percentile of the waits, in ms. A click that is overdue counts from when it was due."""
    url, dice, seated = f"ws{address[4:]}/_stcore/stream", random.Random(0), asyncio.Barrier(students)

    async def attend(offset: float) -> list[float]:
        options = {"proxy": None, "max_size": None, "open_timeout": None, "ping_interval": None}
        async with connect(url, subprotocols=[Subprotocol("streamlit")], **options) as socket:
            student, waits = kind(socket), []
            await student.arrive()
            await seated.wait()
            start = time.perf_counter() + offset
            for number in range(CLICKS):
                due = start + number * PAUSE
                await asyncio.sleep(due - time.perf_counter())
                await student.click(number)
                waits.append(1000 * (time.perf_counter() - due))
            return waits

    waits = await asyncio.gather(*(attend(dice.uniform(0, PAUSE)) for _ in range(students)))
    return quantiles(itertools.chain(*waits), n=20)[-1]


def figures() -> Iterator[Figure]:
    for students in (30, 100):
        with stock_server() as address:
            stock = asyncio.run(lesson(Student, address, students))
        with browser.serve() as (address, process):
            ours = asyncio.run(lesson(OurStudent, address, students))
            memory = psutil.Process(process.pid).memory_info().rss / 1e6
        what = f"{students} clients"
        yield Figure(f"{what}, 95th percentile; peer: stock page", ours, stock, "ms", must=0.5, aim=0.25)
        yield Figure(f"{what}, the server's memory; peer: 1 GB", memory, 1000, "MB", must=1, aim=1)


if __name__ == "__main__":
    sys.exit(not print_table(figures()))
