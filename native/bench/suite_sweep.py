"""Every method, with its defaults, on fresh data of several shapes and sizes, through each front end."""

import json
import os
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from . import harness
from .harness import duration, ratio

SMALL, LARGE, HUGE = 10_000, 100_000, 1_000_000  # Edges, points or tokens.
PATIENCE = 120
type Recipe = tuple[str, dict[str, object]]


def network_shapes(edges: int) -> dict[str, Recipe]:
    nodes, crowd = edges // 5, round((edges * 8) ** 0.5)
    sparse = {"nodes": nodes, "k": 5, "inside": 40 / nodes, "between": 2.5 / nodes, "shuffle": "true"}
    return {
        "sparse": ("sbm", sparse),
        "dense": ("sbm", {"nodes": crowd, "k": 4, "inside": 0.55, "between": 0.15}),
        "hubs": ("dcsbm", sparse | {"hub_ratio": 200, "exponent": 2.1}),
        "pieces": ("sbm", {"nodes": nodes, "k": nodes // 20, "inside": 0.5, "between": 0}),
        "many groups": ("lfr", {"nodes": edges // 10, "min_size": 20, "max_size": 100}),
    }


def shapes_for(method: Any, size: int) -> dict[str, Recipe]:
    """The first shape is the one that goes through every front end."""
    if method["input"] == "points":
        return {
            "few groups": ("blobs", {"points": size, "k": 5}),
            "many groups": ("blobs", {"points": size, "k": 40, "dimensions": 8}),
        }
    if method["input"] == "sequence":
        return {
            "letters": ("markov-sbm", {"length": size, "alphabet": 30}),
            "words": ("markov-sbm", {"length": size, "alphabet": size // 100, "k": 10, "order": 1}),
        }
    if "layers" in method["question"]:
        return {"sparse": ("layered-sbm", {"nodes": size // 12})}
    if "time" in method["question"]:
        return {
            "sparse": ("dynamic-planted", {"nodes": size // 80, "mixing": 0.4}),
            "many steps": ("dynamic-planted", {"nodes": 125, "steps": size // 1000, "mixing": 0.4}),
            "slow edits": ("edited", {"nodes": size // 84}),
        }
    return network_shapes(size)


@cache
def project(model: str, flags: tuple[str, ...]) -> Path:
    path = harness.INPUTS / f"{model}{''.join(flags)}.mesoscope".replace("=", "-")
    harness.INPUTS.mkdir(parents=True, exist_ok=True)
    harness.json_from(harness.PROGRAM, "generate", model, *flags, "--seed=77", "-o", path, "--json")
    return path


def data_for(recipe: Recipe) -> Path:
    return project(recipe[0], tuple(harness.flags(recipe[1])))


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
    jobs = [
        (method["id"], next(iter(shapes_for(method, size).values())))
        for method in methods
        for size in (SMALL, LARGE)
    ]
    package = harness.json_from(
        "node", harness.HERE / "package.ts", *(f"{name}={data_for(recipe)}" for name, recipe in jobs)
    )
    page = harness.json_from("node", harness.HERE / "page.ts", "links", *(link(*job) for job in jobs))
    harness.print_heading(
        f"The first shape at {SMALL:,} and {LARGE:,}",
        [
            "Method",
            "npm: the whole call",
            "WebAssembly to native",
            "Page: from a link to the picture",
            "Second core",
        ],
    )
    for at in range(0, len(jobs), 2):
        native, shared = (run_natively(*jobs[at + 1], threads) for threads in (1, 2))
        harness.print_row(
            jobs[at][0],
            ", ".join(duration(timing["call"]) for timing in package[at : at + 2]),
            ratio(package[at + 1]["method"], native.seconds) if native else "",
            ", ".join(map(duration, page[at : at + 2])),
            ratio(native.seconds, shared.seconds) if native and shared else "",
        )


def main(_: Path) -> None:
    """MESOSCOPE_METHODS, a list of ids with commas between them, narrows the sweep."""
    wanted = os.environ.get("MESOSCOPE_METHODS")
    methods = harness.json_from(harness.PROGRAM, "methods", "--json")
    methods = [method for method in methods if not wanted or method["id"] in wanted.split(",")]
    sweep_shapes(methods)
    sweep_front_ends(methods)
