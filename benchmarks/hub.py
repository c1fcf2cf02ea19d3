"""A class on a JupyterHub: every student runs the worked lessons 02 and 05 at once.

The exit status is 1 if a verdict is false, a view is dead, or a picture is lost.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import websocket
from _hub import PATIENCE, ROOT, Hub, running_hub
from _measure import Row, megabytes, print_table, seconds
from playwright.sync_api import Page, expect, sync_playwright

LESSONS = ("02_recursion.ipynb", "05_the_lab.ipynb")
PANEL = "window.jupyterapp?.shell.currentWidget"
VIEWS = f"""{PANEL}.model.toJSON().cells.flatMap(
    (cell, i) => JSON.stringify(cell).includes("hanoi-still") ? [i] : [])"""
Message = dict[str, Any]


class Kernel:
    """A student's kernel, reached through the hub's proxy as a page reaches it."""

    def __init__(self, hub: Hub, name: str) -> None:
        kernel = hub.ask("POST", f"/user/{name}/api/kernels")["id"]
        # A page connects again too, if the server tires of waiting for a new kernel.
        for _ in range(10):
            self.socket = websocket.create_connection(
                f"ws{hub.address[4:]}/user/{name}/api/kernels/{kernel}/channels",
                header={"Authorization": f"token {hub.token}"},
                timeout=PATIENCE,
            )
            with suppress(websocket.WebSocketException, ValueError):
                self.request("kernel_info_request", {})
                return
        raise SystemExit(f"The kernel of {name} did not start.")

    def request(self, kind: str, content: Message) -> list[tuple[str, Message]]:
        """Everything that the kernel says in answer."""
        ours = uuid.uuid4().hex
        header = {"msg_id": ours, "msg_type": kind, "session": "s", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "content": content}
        self.socket.send(json.dumps(message | {"metadata": {}, "channel": "shell"}))
        said: list[tuple[str, Message]] = []
        while ("status", {"execution_state": "idle"}) not in said[-1:]:
            reply = json.loads(self.socket.recv())
            if reply["parent_header"].get("msg_id") == ours:
                said.append((reply["msg_type"], reply["content"]))
        return said

    def plays(self, player: Message) -> bool:
        """Whether a view answers with its last picture."""
        scene = player["data"]["state"]["scene"]
        asked = {"type": "frames", "from": "benchmark", "count": 1}
        asked |= {"scene": scene["id"], "first": scene["last"]}
        data = {"method": "custom", "content": asked}
        said = self.request("comm_msg", {"comm_id": player["comm_id"], "data": data})
        return any(c.get("data", {}).get("content", {}).get("frames") for _, c in said)


def work(hub: Hub, name: str) -> Counter[str]:
    """Runs the lessons, and holds each result against the one saved with it."""
    tally: Counter[str] = Counter()
    for lesson in LESSONS:
        kernel = Kernel(hub, name)
        cells = nbformat.read(ROOT / "notebooks/solutions" / lesson, as_version=4).cells
        for cell in (cell for cell in cells if cell.cell_type == "code"):
            said = kernel.request(
                "execute_request", {"code": cell.source, "silent": False}
            )
            texts = [c.get("data", {}).get("text/plain") for _, c in said]
            printed = "".join(c["text"] for kind, c in said if kind == "stream")
            tally["errors"] += sum(kind == "error" for kind, _ in said)
            tally["false"] += "is waiting for" in printed
            for output in cell.outputs:
                saved = output.get("data", {}).get("text/plain", "")
                if saved.startswith("Right"):
                    tally["verdicts"] += 1
                    tally["false"] += saved not in texts
                elif saved:
                    tally["errors"] += saved not in texts
            for kind, content in said:
                if kind == "comm_open" and "scene" in content["data"]["state"]:
                    tally["views"] += 1
                    tally["dead"] += not kernel.plays(content)
        kernel.socket.close()
    return tally


def timed_class(hub: Hub, names: list[str]) -> tuple[float, Counter[str]]:
    with ThreadPoolExecutor(len(names)) as pool:
        hub.ask("POST", "/hub/api/users", {"usernames": names})
        list(pool.map(hub.start_server, names))
        started = time.perf_counter()
        tally = sum(pool.map(lambda name: work(hub, name), names), Counter[str]())
    return time.perf_counter() - started, tally


def pictures_next_day(hub: Hub, name: str) -> tuple[int, int]:
    """A lesson's live views, and the pictures in their place on a new server."""
    token = hub.ask("POST", f"/hub/api/users/{name}/tokens", {})["token"]
    address = f"{hub.address}/user/{name}/lab/tree/hanoi-course/{LESSONS[0]}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking"],
        )
        counts: list[int] = []
        for part in (".hanoi-view", ".hanoi-still img"):  # yesterday, and today
            page = browser.new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.goto(f"{address}?token={token}")
            page.wait_for_function(
                f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
            )
            if not counts:
                command(page, "notebook:run-all-cells")
            counts.append(sum(shows(page, cell, part) for cell in page.evaluate(VIEWS)))
            command(page, "docmanager:save")
            page.close()
            hub.stop_server(name)
            hub.start_server(name)
    return counts[0], counts[1]


def command(page: Page, name: str) -> None:
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => 0)", name)


def shows(page: Page, index: int, part: str) -> bool:
    page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'end')")
    cell = page.locator(f".jp-Cell[data-windowed-list-index='{index}']")
    try:
        expect(cell.locator(part)).to_be_visible(timeout=30_000)
    except AssertionError:
        return False
    return "Error displaying" not in cell.inner_text()


def rows(hub: Hub, students: int) -> Iterator[Row]:
    alone, _ = timed_class(hub, ["alone"])
    memory_alone = hub.memory_of("alone")
    views, pictures = pictures_next_day(hub, "alone")
    yield Row(
        "yesterday's lesson 02: pictures on a new server",
        f"of {views} views",
        str(pictures),
        "all",
        pictures == views > 0,
    )
    hub.stop_server("alone")
    names = [f"student{number}" for number in range(students)]
    together, tally = timed_class(hub, names)
    for what, bad, among in (
        ("false verdicts", "false", "verdicts"),
        ("dead views", "dead", "views"),
        ("other cells that failed or differed", "errors", "verdicts"),
    ):
        measured = "" if bad == "errors" else f"of {tally[among]:,}"
        met = tally[among] > 0 == tally[bad]
        yield Row(f"{students} students: {what}", measured, str(tally[bad]), "0", met)
    times = f"{seconds(together)} against {seconds(alone)}"
    work = f"{students} students against one: time for both lessons"
    yield Row(work, times, f"{together / alone:.1f}×", "", True)
    memory = statistics.median_high(map(hub.memory_of, names))
    work = "memory for each student: a server and two kernels"
    yield Row(work, f"{megabytes(memory_alone)} alone", megabytes(memory), "", True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=30)
    with tempfile.TemporaryDirectory() as folder, running_hub(Path(folder)) as hub:
        sys.exit(not print_table(rows(hub, parser.parse_args().students)))
