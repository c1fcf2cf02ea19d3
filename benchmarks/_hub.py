"""A real JupyterHub on this computer alone, set up by the manual's recipe."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
import requests

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 900  # seconds: thirty servers may share two cores

# Students with no accounts on the system, and a token that may act for them.
FOR_THE_BENCHMARK = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args = [
    "--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
c.Spawner.env_keep = ["PATH", "LANG"]
c.Spawner.environment = {{"JUPYTERHUB_ALLOW_TOKEN_IN_URL": "1"}}
c.Spawner.http_timeout = c.Spawner.start_timeout = {patience}
c.JupyterHub.services = [{{"name": "class", "api_token": "{token}"}}]
c.JupyterHub.load_roles = [
    {{"name": "class", "services": ["class"],
      "scopes": ["admin:users", "admin:servers", "access:servers", "tokens"]}}
]
"""


class Hub(NamedTuple):
    address: str
    token: str
    folder: Path
    process: psutil.Process

    def ask(self, method: str, path: str, body: Any = None) -> Any:
        headers = {"Authorization": f"token {self.token}"}
        reply = requests.request(
            method, self.address + path, json=body, headers=headers, timeout=PATIENCE
        )
        reply.raise_for_status()
        return reply.json() if reply.content else None

    def start_server(self, name: str) -> None:
        self.ask("POST", f"/hub/api/users/{name}/server")
        wait_until(lambda: self.ask("GET", f"/hub/api/users/{name}")["server"])

    def stop_server(self, name: str) -> None:
        self.ask("DELETE", f"/hub/api/users/{name}/server")
        wait_until(lambda: not self.ask("GET", f"/hub/api/users/{name}")["servers"])

    def memory_of(self, name: str) -> int:
        """The student's server and kernels, with shared pages shared out."""
        return sum(
            process.memory_full_info().pss
            for process in self.process.children(recursive=True)
            if process.environ().get("JUPYTERHUB_USER") == name
        )


def wait_until(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(requests.RequestException):
            if is_so():
                return
        time.sleep(1)
    raise SystemExit("The hub did not answer in time.")


@contextmanager
def running_hub(folder: Path) -> Iterator[Hub]:
    if not shutil.which("configurable-http-proxy"):
        raise SystemExit("First run: npm install -g configurable-http-proxy")
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]
    ports, token = [each.getsockname()[1] for each in sockets], secrets.token_hex()
    for each in sockets:
        each.close()
    manual = (ROOT / "docs" / "school.md").read_text("utf-8")
    (recipe,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    ours = FOR_THE_BENCHMARK.format(
        ports=ports, folder=folder, token=token, patience=PATIENCE
    )
    (folder / "jupyterhub_config.py").write_text(recipe + ours, "utf-8")
    # In a clone the course is not installed, so its two commands are made here.
    commands = {
        "hanoi-course": "hanoilib",
        "jupyterhub-singleuser": "jupyterhub.singleuser",
    }
    for command, module in commands.items():
        script = f'#!/bin/sh\nexec "{sys.executable}" -m {module} "$@"\n'
        (folder / command).write_text(script, "utf-8")
        (folder / command).chmod(0o700)
    with (folder / "hub.log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=folder,
            env=os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"},
            stdout=log,
            stderr=log,
        )
    hub = Hub(
        f"http://127.0.0.1:{ports[0]}", token, folder, psutil.Process(process.pid)
    )
    try:
        wait_until(lambda: hub.ask("GET", "/hub/api/"))
        yield hub
    finally:
        process.terminate()
        process.wait()
