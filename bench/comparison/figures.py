"""Turns the rounds' reports into tables of medians, and a summary for programs."""

from collections.abc import Callable, Mapping, Sequence
from statistics import median

from .rig import ProcessReport, Report

# For each server, a report from each round.
Rounds = Mapping[str, Sequence[Report]]
Figure = Callable[[Report], float | None]
SATURATED_FROM_PERCENT = 90


def server(report: Report) -> ProcessReport:
    return report["processes"][0]


def cpu(report: Report) -> float | None:
    return server(report)["cpu_us_per_move"]


def database_cpu(report: Report) -> float | None:
    return next((process["cpu_us_per_move"] for process in report["processes"][1:]), None)


def busy(report: Report) -> float:
    return 100 * server(report)["utilisation"]


def memory(report: Report) -> float | None:
    return server(report)["kib_per_socket"]


def p50(report: Report) -> float | None:
    return report["latency_ms"]["p50"] if report["latency_ms"] else None


def p99(report: Report) -> float | None:
    return report["latency_ms"]["p99"] if report["latency_ms"] else None


def fairness(report: Report) -> float | None:
    return divide(p99(report), p50(report))


def divide(top: float | None, bottom: float | None) -> float | None:
    return top / bottom if top is not None and bottom else None


def middle(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None


def typical(rounds: Rounds, name: str, figure: Figure) -> float | None:
    return middle([figure(report) for report in rounds.get(name, [])])


def ratios(rounds: Rounds, name: str, other: str, figure: Figure) -> list[float]:
    """Taken within each round, because a machine's speed drifts between them."""
    pairs = zip(rounds.get(name, []), rounds.get(other, []), strict=False)
    return [each for ours, theirs in pairs if (each := divide(figure(ours), figure(theirs))) is not None]


def ratio(rounds: Rounds, name: str, other: str, figure: Figure = cpu) -> float | None:
    return middle(ratios(rounds, name, other, figure))


def with_range(values: Sequence[float]) -> str:
    spread = f" ({min(values):.2f}-{max(values):.2f})" if len(set(values)) > 1 else ""
    return show(middle(values), 2) + spread


def row(measure: str, rounds: Rounds, name: str) -> dict[str, str]:
    def cell(figure: Figure, decimals: int) -> str:
        return show(typical(rounds, name, figure), decimals)

    figure = memory if measure == "memory" else cpu
    beside = {f"/ {other}": with_range(ratios(rounds, name, other, figure)) for other in ("colyseus", "relay")}
    if measure == "memory":
        resident = cell(lambda report: server(report)["rss_after_kib"] / 1024, 0)
        return {"KiB a socket": cell(memory, 1), **beside, "MiB in all": resident}
    return {
        "CPU µs a move": cell(cpu, 1),
        "database µs": cell(database_cpu, 1),
        **beside,
        "moves/s": cell(lambda report: report["moves_per_second"], 0),
        "core %": cell(busy, 0),
        "generator %": cell(lambda report: 100 * report["generator_utilisation"], 0),
        "p50 ms": cell(p50, 2),
        "p99 ms": with_range([each for report in rounds[name] if (each := p99(report)) is not None]),
        "p99/p50": cell(fairness, 1),
    }


def show(value: float | None, decimals: int) -> str:
    return "" if value is None else f"{value:.{decimals}f}"


def table(measure: str, rounds: Rounds, titles: Mapping[str, str]) -> str:
    rows = {titles[name]: row(measure, rounds, name) for name in rounds}
    headings = [heading for heading in next(iter(rows.values())) if any(cells[heading] for cells in rows.values())]
    lines = [["", *headings], *([title, *(cells[heading] for heading in headings)] for title, cells in rows.items())]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    text = ["  ".join([title.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for title, *cells in lines]
    idle = [titles[name] for name in rounds if (typical(rounds, name, busy) or 0) < SATURATED_FROM_PERCENT]
    if measure == "saturated" and idle:
        text.append(f"Under {SATURATED_FROM_PERCENT}% of a core, so held back by something else: {'; '.join(idle)}")
    return "\n".join(text)


def summary(results: Mapping[str, Rounds]) -> dict[str, float | None]:
    """Boardhall's headline figures. One that was not measured is None."""
    saturated, paced, held = (results.get(measure, {}) for measure in ("saturated", "paced", "memory"))
    headline = {
        "cpu_vs_colyseus": ratio(saturated, "boardhall", "colyseus"),
        "cpu_vs_relay": ratio(saturated, "boardhall", "relay"),
        "kib_per_socket": typical(held, "boardhall", memory),
        "paced_p99_ms": typical(paced, "boardhall", p99),
        "paced_cpu_vs_colyseus": ratio(paced, "boardhall", "colyseus"),
        "chess_vs_connect_four": ratio(saturated, "chess", "boardhall"),
        "saturated_p99_vs_p50": typical(saturated, "boardhall", fairness),
    }
    return {name: None if value is None else round(value, 3) for name, value in headline.items()}
