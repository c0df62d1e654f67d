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
from .shapes import HUGE, LARGE, SIZES, SMALL, Recipe, data_for, first_shape, shapes_for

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
        huge = run_natively(method["id"], first_shape(method, HUGE))
        harness.print_row(
            method["id"],
            ", ".join(cells),
            f"{max(run.megabytes for run in runs):.0f} MB",
            growth(runs[0], huge) + (f", {huge.megabytes:.0f} MB" if huge else ""),
        )


def call_package(method: str, recipes: list[Recipe]) -> Any:
    return harness.package_timings([{"method": method, "files": [data_for(recipe)]} for recipe in recipes])


def sweep_front_ends(methods: list[Any]) -> None:
    harness.print_heading(
        f"The first shape at {SMALL:,}, {LARGE:,} and {HUGE:,}",
        ["Method", "npm: the whole call", "Node's peak memory", "Page: from a link to the picture"],
    )
    for method in methods:
        recipes = [first_shape(method, size) for size in SIZES]
        package = call_package(method["id"], recipes)
        links = [link(method["id"], recipe) for recipe in recipes]
        harness.print_row(
            method["id"],
            harness.durations([timing["call"] for timing in package]),
            f"{package[-1]['megabytes']:.0f} MB",
            harness.durations(harness.json_from("node", harness.HERE / "page.ts", "links", *links)),
        )


def sweep_ratios(methods: list[Any]) -> None:
    harness.print_heading(
        f"The first shape at {LARGE:,}, best of three",
        ["Method", "WebAssembly to native", "In its first run", "Second core"],
    )
    for method in methods:
        name, recipe = method["id"], first_shape(method, LARGE)
        package = [timing["method"] for timing in call_package(name, [recipe] * 3)]
        native, shared = (
            min(run.seconds for _ in range(3) if (run := run_natively(name, recipe, threads)))
            for threads in (1, 2)
        )
        harness.print_row(name, ratio(min(package), native), ratio(package[0], native), ratio(native, shared))


def main(_: Path) -> None:
    """MESOSCOPE_METHODS, a list of ids with commas between them, narrows the sweep."""
    wanted = os.environ.get("MESOSCOPE_METHODS")
    methods = harness.json_from(harness.PROGRAM, "methods", "--json")
    methods = [method for method in methods if not wanted or method["id"] in wanted.split(",")]
    sweep_shapes(methods)
    sweep_front_ends(methods)
    sweep_ratios(methods)
