"""Measures recovery from a crash, and resource use over a long soak test."""

import time
from pathlib import Path

from comparison import harness

from .probes import DATABASE, Client, background_load, query

LIVE = 5000
ROOMS = "boardhall_rooms"
METRICS_TOKEN = "only-for-this-benchmark"


def restart(command: harness.Command, rounds: int) -> None:
    """Times a restart after `kill -9`. The games are timed, so every room must be loaded again."""
    command = [*command, "--metrics-token", METRICS_TOKEN]
    flags = f"--game chess --clock 600+5 --matches {LIVE} --rate 2000 --warm-up 0 --seconds 600"
    for _ in range(rounds):
        with harness.temp_dir_on_disk() as folder:
            with (
                harness.running_server(command, folder) as server,
                background_load(server, flags.split(), must_survive=False) as load,
            ):
                time.sleep(5)
                client = Client(server)
                tokens = [client.call("/players", {})["token"] for _ in range(2)]
                match = f"/matches/{client.call('/matches', {'game': 'chess'}, tokens[0])['id']}"
                client.send(f"{match}/join", {}, tokens[1])
                client.send(f"{match}/moves", {"move": "e4"}, tokens[0])
                journalled = query(folder, "SELECT sum(length(entries)) FROM journal")
                if load.poll() is not None:
                    raise harness.BenchError("the generator stopped before the kill")
                server.process.kill()
            began = time.monotonic()
            with harness.running_server(command, folder) as server:
                client = Client(server)
                client.send(f"{match}/moves", {"move": "e5", "ply": 1}, tokens[1])
                first_move = time.monotonic() - began
                while (rooms := count_rooms(client)) < LIVE:
                    if time.monotonic() - began > 30:
                        raise harness.BenchError(f"only {rooms} rooms opened")
                    time.sleep(0.02)
                print(
                    f"journal {journalled / 2**20:.1f} MiB; a move stored after {first_move:.2f} s; "
                    f"{rooms} rooms open after {time.monotonic() - began:.2f} s"
                )


def count_rooms(client: Client) -> int:
    client.connection.request("GET", "/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    lines = client.connection.getresponse().read().decode().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{ROOMS} "))


def soak(command: harness.Command, minutes: int) -> None:
    """Tracks resource use under churn: after every game its players leave, and two new ones sign up."""
    flags = f"--matches 500 --churn --rated --rate 2000 --warm-up 0 --seconds {60 * minutes + 60}"
    with (
        harness.temp_dir_on_disk() as folder,
        harness.running_server(command, folder) as server,
        background_load(server, flags.split()) as load,
    ):
        print("minute  players  memory MiB  journal KiB  WAL MiB")
        for minute in range(1, minutes + 1):
            time.sleep(60)
            if load.poll() is not None:
                raise harness.BenchError(f"the generator stopped: {server.log.with_suffix('.load').read_text()[-500:]}")
            players = query(folder, "SELECT count(*) FROM players")
            journal = query(folder, "SELECT total(length(entries)) FROM journal") / 1024
            log = (folder / f"{DATABASE}-wal").stat().st_size / 2**20
            print(f"{minute:6} {players:8} {resident_mib(server):11.1f} {journal:12.0f} {log:8.1f}", flush=True)


def resident_mib(server: harness.Server) -> float:
    status = Path("/proc", str(server.process.pid), "status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024
