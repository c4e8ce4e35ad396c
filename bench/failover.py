#!/usr/bin/env python3
"""Times how long Realm's cluster gives no receipt after a shard or the broker's leader is lost."""

import json
import signal
import socket
import statistics
import sys
import tempfile
import time
from http.client import HTTPConnection, HTTPException
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "examples/realm"))
from cluster import Cluster  # noqa: E402

ROUNDS = 5


def owner_by_receipt(cluster: Cluster, world: str) -> int:
    """Sends commands to each server in turn, until one of them has made one durable."""
    latest = time.monotonic() + 40
    while time.monotonic() < latest:
        for number in range(3):
            connection = HTTPConnection("127.0.0.1", cluster.port + number, timeout=0.25)
            try:
                headers = {"Orrery-Player": "timer", "Orrery-World": world}
                connection.request("POST", "/commands/Walk", "{}", headers)
                if connection.getresponse().status in (200, 422):
                    return number
            except (OSError, HTTPException):
                pass
            finally:
                connection.close()
        time.sleep(0.02)
    raise SystemExit("The cluster has not recovered.")


def world_of_meadow(cluster: Cluster) -> str:
    while True:
        time.sleep(0.2)
        try:
            connection = HTTPConnection("127.0.0.1", cluster.port)
            connection.request("GET", "/health")
            if world := json.load(connection.getresponse())["world"]:
                return str(world)
        except OSError:
            pass


def broker_leader(cluster: Cluster) -> int:
    """Of the meadow's tail, once its replicas have caught up."""
    while True:
        time.sleep(0.5)
        try:
            with socket.create_connection(("127.0.0.1", cluster.port + 3), 2) as link:
                login = json.dumps({"user": "shard", "pass": cluster.password, "verbose": False})
                request = "PUB $JS.API.STREAM.INFO.orrery-realm-meadow-tail answer 0\r\n\r\n"
                link.sendall(f"CONNECT {login}\r\nSUB answer 1\r\n{request}".encode())
                answer = next(line for line in link.makefile() if line.startswith("{"))
        except OSError:
            continue
        group = json.loads(answer).get("cluster", {})
        if [one["current"] for one in group.get("replicas", [])] == [True, True]:
            return int(group["leader"][-1])


def outage(cluster: Cluster, world: str, kind: str, fate: signal.Signals) -> float:
    time.sleep(3)  # for the standby to have caught up
    number = broker_leader(cluster) if kind == "nats" else owner_by_receipt(cluster, world)
    victim = cluster.processes[f"{kind}-{number}"]
    victim.send_signal(fate)
    began = time.monotonic()
    owner_by_receipt(cluster, world)
    seconds = time.monotonic() - began
    if fate == signal.SIGSTOP:
        victim.send_signal(signal.SIGCONT)
    elif kind == "nats":
        cluster.start_node(number)
    else:
        cluster.start_server(number, [])
    return seconds


def main() -> int:
    missed = False
    program = ROOT / "build/release/bin/realm-server"
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder:
        with Cluster(program, Path(folder), 18180, ["--unsigned"]) as cluster:
            world = world_of_meadow(cluster)
            for kind, who, target in (("server", "shard", 5), ("nats", "broker's leader", 15)):
                for fate, what in ((signal.SIGKILL, "killed"), (signal.SIGSTOP, "frozen")):
                    times = [outage(cluster, world, kind, fate) for _ in range(ROUNDS)]
                    print(
                        f"{who} {what}: median {statistics.median(times):.1f} s, "
                        f"worst {max(times):.1f} s, of at most {target}",
                        flush=True,
                    )
                    missed |= max(times) > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
