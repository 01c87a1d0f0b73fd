"""How a server comes back from a crash, and whether it lasts."""

import time
from pathlib import Path

from comparison import rig

from .probes import DATABASE, Client, playing, query

LIVE = 5000
ROOMS = "boardhall_rooms"
METRICS_TOKEN = "only-for-this-benchmark"


def restart(command: rig.Command, rounds: int) -> None:
    """Times a start after `kill -9` in the midst of timed chess, whose every room must be loaded again."""
    command = [*command, "--metrics-token", METRICS_TOKEN]
    flags = f"--game chess --clock 600+5 --matches {LIVE} --rate 2000 --warm-up 0 --seconds 600"
    for _ in range(rounds):
        with rig.disk_folder() as folder:
            with rig.serving(command, folder) as server, playing(server, flags.split(), must_last=False) as load:
                time.sleep(5)
                client = Client(server)
                tokens = [client.ask("/players", {})["token"] for _ in range(2)]
                match = f"/matches/{client.ask('/matches', {'game': 'chess'}, tokens[0])['id']}"
                client.send(f"{match}/join", {}, tokens[1])
                client.send(f"{match}/moves", {"move": "e4"}, tokens[0])
                journalled = query(folder, "SELECT sum(length(entries)) FROM journal")
                if load.poll() is not None:
                    raise rig.BenchError("the generator stopped before the kill")
                server.process.kill()
            began = time.monotonic()
            with rig.serving(command, folder) as server:
                client = Client(server)
                client.send(f"{match}/moves", {"move": "e5", "ply": 1}, tokens[1])
                serving = time.monotonic() - began
                while (rooms := count_rooms(client)) < LIVE:
                    if time.monotonic() - began > 30:
                        raise rig.BenchError(f"only {rooms} rooms opened")
                    time.sleep(0.02)
                print(
                    f"journal {journalled / 2**20:.1f} MiB; a move stored after {serving:.2f} s; "
                    f"{rooms} rooms open after {time.monotonic() - began:.2f} s"
                )


def count_rooms(client: Client) -> int:
    client.connection.request("GET", "/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    lines = client.connection.getresponse().read().decode().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{ROOMS} "))


def soak(command: rig.Command, minutes: int) -> None:
    """After every game its players leave, and two new ones sign up."""
    flags = f"--matches 500 --churn --rated --rate 2000 --warm-up 0 --seconds {60 * minutes + 60}"
    with rig.disk_folder() as folder, rig.serving(command, folder) as server, playing(server, flags.split()) as load:
        print("minute  players  memory MiB  journal KiB  WAL MiB")
        for minute in range(1, minutes + 1):
            time.sleep(60)
            if load.poll() is not None:
                raise rig.BenchError(f"the generator stopped: {server.log.with_suffix('.load').read_text()[-500:]}")
            players = query(folder, "SELECT count(*) FROM players")
            journal = query(folder, "SELECT total(length(entries)) FROM journal") / 1024
            log = (folder / f"{DATABASE}-wal").stat().st_size / 2**20
            print(f"{minute:6} {players:8} {resident_mib(server):11.1f} {journal:12.0f} {log:8.1f}", flush=True)


def resident_mib(server: rig.Server) -> float:
    status = Path("/proc", str(server.process.pid), "status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024
