#!/usr/bin/env python3
"""Runs Realm on loopback: three NATS nodes, the shards meadow and marsh, and a standby for both."""

import argparse
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

SHARDS = ("meadow", "marsh")


class Cluster:
    """Nine ports from `port` on: three each for servers, NATS clients and its routes."""

    def __init__(self, program: Path, folder: Path, port: int, flags: list[str]) -> None:
        self.program, self.folder, self.port, self.flags = program, folder, port, flags
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.urls = [f"http://127.0.0.1:{port + i}" for i in range(3)]
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Players reach only the servers. The broker takes nobody without this.
        password = folder / "nats.password"
        if not password.exists():
            password.write_text("p" + secrets.token_hex(16))
        self.password = password.read_text().strip()
        self.nats = ",".join(self.nats_url(port + 3 + i) for i in range(3))

    def nats_url(self, port: int) -> str:
        return f"nats://shard:{self.password}@127.0.0.1:{port}"

    def taken_ports(self) -> list[int]:
        taken = []
        for port in range(self.port, self.port + 9):
            with socket.socket() as trial:
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                try:
                    trial.bind(("127.0.0.1", port))
                except OSError:
                    taken.append(port)
        return taken

    def start(self, name: str, command: list[str]) -> None:
        with open(self.folder / f"{name}.log", "ab") as log:
            # In a session of its own, so that Ctrl+C does not end the brokers before the shards.
            self.processes[name] = subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, start_new_session=True,
                env={**os.environ, "ORRERY_NATS": self.nats},
            )

    def start_node(self, number: int) -> None:
        name = f"nats-{number}"
        login = f"authorization {{ user: shard, password: {self.password} }}"
        routes = ", ".join(self.nats_url(self.port + 6 + i) for i in range(3))
        (self.folder / f"{name}.conf").write_text(
            f"server_name: {name}\nlisten: 127.0.0.1:{self.port + 3 + number}\n{login}\n"
            f"jetstream {{ store_dir: {name} }}\n"
            f"cluster {{\n name: realm\n listen: 127.0.0.1:{self.port + 6 + number}\n {login}\n"
            f" routes: [{routes}]\n}}\n"
        )
        program = shutil.which("nats-server") or "/usr/sbin/nats-server"
        self.start(name, [program, "-c", f"{name}.conf"])

    def start_server(self, number: int, role: list[str]) -> None:
        every = ",".join(SHARDS)
        common = ["--nats", "--key", "shard.key", "--peers", every, "--standby", every]
        self.start(
            f"server-{number}",
            [str(self.program.resolve()), "--serve", str(self.port + number), *role, *common,
             "--servers", ",".join(self.urls), *self.flags],
        )

    def __enter__(self) -> "Cluster":
        for number in range(3):
            self.start_node(number)
        for number, shard in enumerate(SHARDS):
            self.start_server(number, ["--shard", shard])
        self.start_server(2, [])
        return self

    def __exit__(self, *_: object) -> None:
        for kind in ("server", "nats"):
            ending = [one for name, one in self.processes.items() if name.startswith(kind)]
            for process in ending:
                process.send_signal(signal.SIGCONT)
                process.terminate()
            for process in ending:
                process.wait()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, prog="./run cluster")
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--data", type=Path, required=True, help="for the worlds and logs")
    parser.add_argument("--port", type=int, default=8080, help="the first of nine")
    options, flags = parser.parse_known_args()
    cluster = Cluster(options.program, options.data, options.port, flags)
    if taken := cluster.taken_ports():
        print(f"Port {taken[0]} is taken. Give another --port.", file=sys.stderr)
        return 2
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        with cluster:
            for name, process in cluster.processes.items():
                print(f"{name:9} process {process.pid}, log {options.data / name}.log")
            print(f"Play at {cluster.urls[0]}. Kill a process, and the rest go on.", flush=True)
            running = dict(cluster.processes)
            while any(name.startswith("server") for name in running):
                time.sleep(0.2)
                for name in [name for name, one in running.items() if one.poll() is not None]:
                    print(f"{name} has ended with {running.pop(name).returncode}.", flush=True)
    except KeyboardInterrupt:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
