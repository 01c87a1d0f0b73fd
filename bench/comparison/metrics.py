"""Turns the rounds' reports into tables of medians, and a summary for programs."""

from collections.abc import Callable, Mapping, Sequence
from statistics import median

from .harness import ProcessReport, Report

# Maps each server to its report from each round.
Rounds = Mapping[str, Sequence[Report]]
Metric = Callable[[Report], float | None]
SATURATED_FROM_PERCENT = 90
BASELINES = ("colyseus", "durable-colyseus", "relay")


def server(report: Report) -> ProcessReport:
    return report["processes"][0]


def cpu(report: Report) -> float | None:
    return server(report)["cpu_us_per_move"]


def database_cpu(report: Report) -> float | None:
    return next((process["cpu_us_per_move"] for process in report["processes"][1:]), None)


def core_percent(report: Report) -> float:
    return 100 * server(report)["utilisation"]


def memory(report: Report) -> float | None:
    return server(report)["kib_per_socket"]


def p50(report: Report) -> float | None:
    return report["latency_ms"]["p50"] if report["latency_ms"] else None


def p99(report: Report) -> float | None:
    return report["latency_ms"]["p99"] if report["latency_ms"] else None


def tail_ratio(report: Report) -> float | None:
    return divide(p99(report), p50(report))


def divide(numerator: float | None, denominator: float | None) -> float | None:
    return numerator / denominator if numerator is not None and denominator else None


def median_of_known(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None


def median_metric(rounds: Rounds, name: str, metric: Metric) -> float | None:
    return median_of_known([metric(report) for report in rounds.get(name, [])])


def ratios(rounds: Rounds, name: str, other: str, metric: Metric) -> list[float]:
    """Returns a ratio for each round, because a machine's speed drifts between rounds."""
    pairs = zip(rounds.get(name, []), rounds.get(other, []), strict=False)
    return [each for ours, theirs in pairs if (each := divide(metric(ours), metric(theirs))) is not None]


def ratio(rounds: Rounds, name: str, other: str, metric: Metric = cpu) -> float | None:
    return median_of_known(ratios(rounds, name, other, metric))


def with_range(values: Sequence[float]) -> str:
    spread = f" ({min(values):.2f}-{max(values):.2f})" if len(set(values)) > 1 else ""
    return format_number(median_of_known(values), 2) + spread


def row(benchmark: str, rounds: Rounds, name: str) -> dict[str, str]:
    def cell(metric: Metric, decimals: int) -> str:
        return format_number(median_metric(rounds, name, metric), decimals)

    metric = memory if benchmark == "memory" else cpu
    comparisons = {f"/ {other}": with_range(ratios(rounds, name, other, metric)) for other in BASELINES}
    if benchmark == "memory":
        resident = cell(lambda report: server(report)["rss_after_kib"] / 1024, 0)
        return {"KiB a socket": cell(memory, 1), **comparisons, "MiB in all": resident}
    return {
        "CPU µs a move": cell(cpu, 1),
        "database µs": cell(database_cpu, 1),
        **comparisons,
        "moves/s": cell(lambda report: report["moves_per_second"], 0),
        "core %": cell(core_percent, 0),
        "generator %": cell(lambda report: 100 * report["generator_utilisation"], 0),
        "p50 ms": cell(p50, 2),
        "p99 ms": with_range([each for report in rounds[name] if (each := p99(report)) is not None]),
        "p99/p50": cell(tail_ratio, 1),
    }


def format_number(value: float | None, decimals: int) -> str:
    return "" if value is None else f"{value:.{decimals}f}"


def table(benchmark: str, rounds: Rounds, titles: Mapping[str, str]) -> str:
    rows = {titles[name]: row(benchmark, rounds, name) for name in rounds}
    headings = [heading for heading in next(iter(rows.values())) if any(cells[heading] for cells in rows.values())]
    lines = [["", *headings], *([title, *(cells[heading] for heading in headings)] for title, cells in rows.items())]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    text = ["  ".join([title.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for title, *cells in lines]
    idle = [
        titles[name] for name in rounds if (median_metric(rounds, name, core_percent) or 0) < SATURATED_FROM_PERCENT
    ]
    if benchmark == "saturated" and idle:
        text.append(f"Under {SATURATED_FROM_PERCENT}% of a core, so held back by something else: {'; '.join(idle)}")
    return "\n".join(text)


def summary(results: Mapping[str, Rounds]) -> dict[str, float | None]:
    """Returns Boardhall's headline figures. One that was not measured is None."""
    saturated, paced, held = (results.get(benchmark, {}) for benchmark in ("saturated", "paced", "memory"))
    headline = {
        "cpu_vs_colyseus": ratio(saturated, "boardhall", "colyseus"),
        "lean_cpu_vs_colyseus": ratio(saturated, "lean", "colyseus"),
        "cpu_vs_durable_colyseus": ratio(saturated, "boardhall", "durable-colyseus"),
        "cpu_vs_relay": ratio(saturated, "boardhall", "relay"),
        "kib_per_socket": median_metric(held, "boardhall", memory),
        "paced_p99_ms": median_metric(paced, "boardhall", p99),
        "paced_cpu_vs_colyseus": ratio(paced, "boardhall", "colyseus"),
        "chess_vs_connect_four": ratio(saturated, "chess", "boardhall"),
        "saturated_p99_vs_p50": median_metric(saturated, "boardhall", tail_ratio),
    }
    return {name: None if value is None else round(value, 3) for name, value in headline.items()}
