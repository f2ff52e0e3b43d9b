"""A class on a JupyterHub on loopback: each account pulls the lessons and runs one, all at once.

python -m benchmarks.hub [STUDENTS]

It needs jupyterhub and nbgitpuller from PyPI, and configurable-http-proxy from npm on the PATH.
"""

import json
import secrets
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil
import requests
import websocket
from jupyter_client.session import Session

PORT, TOKEN = 18765, secrets.token_hex(16)
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{port_2}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{port_3}"
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/home/{{username}}"
c.Spawner.args = ["--allow-root"]
c.Spawner.start_timeout = c.Spawner.http_timeout = 600
c.JupyterHub.services = [dict(name="trial", api_token="{token}")]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [
    dict(name="trial", services=["trial"], scopes=scopes)
]
"""


def ask(method, path, **options):
    headers = {"Authorization": f"token {TOKEN}"}
    answer = requests.request(method, f"http://127.0.0.1:{PORT}{path}", headers=headers, **options)
    answer.raise_for_status()
    return answer


def log_in(name, repository):
    began = time.monotonic()
    ask("POST", f"/hub/api/users/{name}")
    ask("POST", f"/hub/api/users/{name}/server")
    while not ask("GET", f"/hub/api/users/{name}").json()["servers"][""]["ready"]:
        time.sleep(1)
    link = {"repo": repository.as_uri(), "branch": "main", "targetpath": "lessons"}
    assert '"finished"' in ask("GET", f"/user/{name}/git-pull/api", params=link).text
    return time.monotonic() - began


def run_lesson(name, lesson):
    began = time.monotonic()
    notebook = nbformat.from_dict(ask("GET", f"/user/{name}/api/contents/lessons/{lesson}").json())
    kernel = ask("POST", f"/user/{name}/api/kernels").json()["id"]
    address = f"ws://127.0.0.1:{PORT}/user/{name}/api/kernels/{kernel}/channels"
    channel = websocket.create_connection(
        address, header=[f"Authorization: token {TOKEN}"], skip_utf8_validation=True
    )
    for cell in notebook.content.cells:
        if cell.cell_type == "code":
            request = Session().msg("execute_request", {"code": cell.source, "silent": False})
            channel.send(json.dumps(request | {"channel": "shell"}, default=str))
            reply = {"msg_type": None}
            while reply["msg_type"] != "execute_reply":
                frame = channel.recv()
                reply = json.loads(frame) if isinstance(frame, str) else reply
            assert reply["content"]["status"] == "ok", reply
    return time.monotonic() - began


def megabytes(process):
    """With shared pages divided among their users."""
    return sum(p.memory_full_info().pss for p in [process, *process.children(recursive=True)]) / 1e6


def report(what, numbers):
    print(f"{what}: median {statistics.median(numbers):.0f}, most {max(numbers):.0f}", flush=True)


def main(students):
    names = [f"student{number}" for number in range(students)]
    with TemporaryDirectory() as folder, ThreadPoolExecutor(students) as pool:
        course = Path(folder, "course")
        subprocess.run([sys.executable, "-m", "chesslab", "lab", course, "--copy-only"], check=True)
        git = ["git", "-C", course, "-c", "user.name=trial", "-c", "user.email=trial@localhost"]
        for words in ("init -q -b main", "add .", "commit -q -m lessons"):
            subprocess.run([*git, *words.split()], check=True)
        lessons = sorted(path.name for path in course.glob("*.ipynb"))
        config = CONFIG.format(
            port=PORT, port_2=PORT + 1, port_3=PORT + 2, folder=folder, token=TOKEN
        )
        Path(folder, "jupyterhub_config.py").write_text(config)
        hub = psutil.Popen(
            [sys.executable, "-m", "jupyterhub"], cwd=folder, stderr=subprocess.DEVNULL
        )
        try:
            while hub.poll() is None:
                with suppress(requests.RequestException):
                    ask("GET", "/hub/api/users")
                    break
                time.sleep(0.5)
            report("Seconds to log in and pull", [*pool.map(log_in, names, [course] * students)])
            report("Seconds to run a lesson", [*pool.map(run_lesson, names, lessons * students)])
            servers = [p for p in hub.children() if "singleuser" in " ".join(p.cmdline())]
            assert len(servers) == students
            report("MB for a student's server and kernel", [*map(megabytes, servers)])
            print(f"MB in all, with the hub and the proxy: {megabytes(hub):.0f}")
        finally:
            hub.terminate()
            hub.wait(120)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
