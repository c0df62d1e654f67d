"""The real page in Chromium: a million edges beside graphology, and the lessons' controls."""

import gzip
import statistics
from pathlib import Path

from . import harness
from .harness import duration, ratio


def main(_: Path) -> None:
    harness.print_heading(
        "The page",
        [
            "Nodes",
            "Drop to coloured picture",
            "graphology: load and Louvain",
            "Ratio",
            "To the verdict and layout",
            "Longest task",
            "A frame: hovering, panning, with a selection",
            "Cancel",
        ],
    )
    for nodes in (10_000, 100_000):
        path = harness.lfr_network(nodes)
        page = harness.json_from("node", harness.HERE / "page.ts", "large", path)
        peer = harness.json_from("node", harness.HERE / "graphology.ts", "first", path)["seconds"]
        harness.print_row(
            f"{nodes:,}",
            *(duration(page["first_picture"]), duration(peer), ratio(peer, page["first_picture"])),
            *(duration(page["verdict"]), duration(page["longest_task"])),
            ", ".join(duration(page[name]) for name in ("hovering", "panning", "selected")),
            duration(page["cancel"]),
        )
    size = len(gzip.compress((harness.BUILD / "web/mesoscope.html").read_bytes()))
    print(f"\nThe page is {size / 1e6:.2f} MB gzipped.")

    waits: dict[str, list[float]] = harness.json_from("node", harness.HERE / "page.ts", "lessons")
    median = duration(statistics.median(wait for wait, _ in waits.values()))
    print(f"\nThe lessons' {len(waits)} controls show their effect after a median of {median}.")
    harness.print_heading(
        "Controls that take over 100 ms", ["Control", "Wait", "Until the workers have answered"]
    )
    for name, (wait, answered) in sorted(waits.items(), key=lambda item: -item[1][0]):
        if wait > 0.1:
            harness.print_row(name, duration(wait), duration(answered))
