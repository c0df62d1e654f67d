"""Every method, with its defaults, on fresh data of several shapes and sizes, through each front end."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from . import harness
from .harness import duration, ratio
from .shapes import HUGE, LARGE, SIZES, SMALL, Recipe, data_for, shapes_for

PATIENCE = 120


@dataclass
class Run:
    seconds: float
    megabytes: float


def run_natively(method: str, recipe: Recipe, threads: int = 1) -> Run | None:
    """None if the method refuses the data. One that outlasts our patience counts as taking just that long."""
    command = ["time", "--format=%M", "timeout", PATIENCE, harness.PROGRAM, "run", method, data_for(recipe)]
    words = [*map(str, command), f"--threads={threads}", "--json"]
    outcome = subprocess.run(words, capture_output=True, text=True, check=False)
    if outcome.returncode == 1:
        return None
    seconds = PATIENCE if outcome.returncode == 124 else json.loads(outcome.stdout)["seconds"]
    return Run(seconds, int(outcome.stderr.split()[-1]) / 1024)


def link(method: str, recipe: Recipe) -> str:
    settings = {f"data.{name}": value for name, value in recipe[1].items()}
    return urlencode({"data.generator": recipe[0], **settings, "data.seed": 77, "method": method})


def growth(small: Run | None, large: Run | None) -> str:
    return (
        f"{duration(large.seconds)} ({large.seconds / small.seconds:.0f}x)" if small and large else "refused"
    )


def sweep_shapes(methods: list[Any]) -> None:
    harness.print_heading(
        f"Command line, one thread: time at {LARGE:,} (and growth from {SMALL:,})",
        ["Method", "By shape", "Peak memory", f"The first shape at {HUGE:,}"],
    )
    for method in methods:
        cells, runs = [], []
        for shape, recipe in shapes_for(method, LARGE).items():
            small, large = (
                run_natively(method["id"], own) for own in (shapes_for(method, SMALL)[shape], recipe)
            )
            cells.append(f"{shape} {growth(small, large)}")
            runs += [large] if large else []
        huge = run_natively(method["id"], next(iter(shapes_for(method, HUGE).values())))
        harness.print_row(
            method["id"],
            ", ".join(cells),
            f"{max(run.megabytes for run in runs):.0f} MB",
            growth(runs[0], huge) + (f", {huge.megabytes:.0f} MB" if huge else ""),
        )


def sweep_front_ends(methods: list[Any]) -> None:
    harness.print_heading(
        f"The first shape at {SMALL:,}, {LARGE:,} and {HUGE:,}",
        [
            "Method",
            "npm: the whole call",
            "Node's peak memory",
            "Page: from a link to the picture",
            f"At {LARGE:,}: WebAssembly to native",
            "Second core",
        ],
    )
    for method in methods:
        name = method["id"]
        recipes = [next(iter(shapes_for(method, size).values())) for size in SIZES]
        calls = [{"method": name, "files": [str(data_for(recipe))]} for recipe in recipes]
        package = harness.json_from("node", harness.HERE / "package.ts", json.dumps(calls))
        page = harness.json_from(
            "node", harness.HERE / "page.ts", "links", *(link(name, own) for own in recipes)
        )
        native, shared = (run_natively(name, recipes[1], threads) for threads in (1, 2))
        harness.print_row(
            name,
            harness.durations([timing["call"] for timing in package]),
            f"{package[-1]['megabytes']:.0f} MB",
            harness.durations(page),
            ratio(package[1]["method"], native.seconds) if native else "",
            ratio(native.seconds, shared.seconds) if native and shared else "",
        )


def main(_: Path) -> None:
    """MESOSCOPE_METHODS, a list of ids with commas between them, narrows the sweep."""
    wanted = os.environ.get("MESOSCOPE_METHODS")
    methods = harness.json_from(harness.PROGRAM, "methods", "--json")
    methods = [method for method in methods if not wanted or method["id"] in wanted.split(",")]
    sweep_shapes(methods)
    sweep_front_ends(methods)
