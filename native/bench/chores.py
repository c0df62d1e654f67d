"""The work before and after a method, timed through each front end that offers it."""

import json
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from . import harness
from .harness import duration, durations, ratio
from .shapes import HUGE, LARGE, SIZES, SMALL

SCRATCH = harness.INPUTS / f"written-{os.getpid()}"
type Peer = Callable[[Path], Callable[[], object]]
"""Given the input, it prepares the work that is timed."""


@dataclass
class Chore:
    name: str
    files: Callable[[int], list[Path]]
    """The input of each size."""
    command: Sequence[object] | None = None
    """The verb, and what follows the files."""
    call: Mapping[str, object] | None = None
    """A `Call` of package.ts, without its files."""
    clicks: Sequence[tuple[str, str]] | None = None
    """Those of a `Chore` of page.ts."""
    probe: tuple[str, Mapping[str, object]] | None = None
    """The engine's share of the work."""
    peers: Mapping[str, Peer] = field(default_factory=dict)

    @property
    def saves(self) -> bool:
        return any(name in ("Export", "Save") for _, name in self.clicks or [])


def command_cost(chore: Chore, size: int, cores: int = 1) -> tuple[float, float]:
    """The best of three, since the disk is shared."""
    verb, *rest = chore.command or []
    costs = []
    for _ in range(3):
        SCRATCH.mkdir(parents=True, exist_ok=True)
        costs.append(harness.command_cost(verb, *chore.files(size), *rest, cores=cores))
        shutil.rmtree(SCRATCH)
    return min(costs)


def command_cells(chore: Chore) -> list[str]:
    if chore.command is None:
        return ["", "", ""]
    seconds, megabytes = zip(*(command_cost(chore, size) for size in SIZES), strict=True)
    return [
        f"{durations(seconds)} ({seconds[-1] / seconds[-2]:.0f}x)",
        f"{megabytes[-1]:.0f} MB",
        ratio(seconds[-1], command_cost(chore, HUGE, cores=2)[0]),
    ]


def package_cell(chore: Chore) -> str:
    if chore.call is None:
        return ""
    calls = [{**chore.call, "files": chore.files(size)} for size in SIZES]
    return durations([timing["call"] for timing in harness.package_timings(calls)])


def page_cells(chores: Sequence[Chore]) -> dict[str, str]:
    """Chores on the same files follow one another, so that those are opened once."""
    offered = [chore for chore in chores if chore.clicks is not None]
    jobs = [
        {"files": chore.files(size), "clicks": chore.clicks, "saves": chore.saves}
        for size in SIZES
        for chore in offered
    ]
    waits = harness.json_from("node", harness.HERE / "page.ts", "chores", json.dumps(jobs, default=str))
    return {chore.name: durations(waits[at :: len(offered)]) for at, chore in enumerate(offered)}


def engine_cells(chore: Chore) -> list[str]:
    if chore.probe is None:
        return ["", "", ""]
    name, settings = chore.probe
    files = chore.files(HUGE)
    native, wasm = (harness.probe(name, *files, wasm=wasm, **settings)["seconds"] for wasm in (False, True))
    peers = [(harness.timed(prepare(files[0]))[0], peer) for peer, prepare in chore.peers.items()]
    lead = f"{ratio(min(peers)[0], native)} {min(peers)[1]}" if peers else ""
    return [duration(native), ratio(wasm, native), lead]


def print_chores(title: str, chores: Sequence[Chore]) -> None:
    harness.print_heading(
        f"{title}, at {SMALL:,}, {LARGE:,} and {HUGE:,}",
        [
            *("", "Command line (last growth)", "Peak memory", "Second core", "npm", "Page"),
            *("The engine alone", "WebAssembly to native", "Lead over the fastest peer"),
        ],
    )
    page = page_cells(chores)
    for chore in chores:
        harness.print_row(
            chore.name,
            *command_cells(chore),
            package_cell(chore),
            page.get(chore.name, ""),
            *engine_cells(chore),
        )
