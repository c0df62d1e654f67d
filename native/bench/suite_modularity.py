"""Louvain, Leiden and the layout, beside NetworKit, igraph and graphology."""

import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

import igraph
import networkit

from . import harness
from .harness import duration, ratio

SEEDS = range(1, 6)
type Timing = tuple[float, float]  # Median seconds and median modularity.


def ours(method: str, path: Path, wasm: bool = False) -> Timing:
    runs = [harness.probe("run", path, wasm=wasm, method=method, seed=seed, repeats=3) for seed in SEEDS]
    return statistics.median(run["seconds"] for run in runs), statistics.median(
        run["modularity"] for run in runs
    )


def peer(graph: Any, cluster: Callable[[], list[int]]) -> Timing:
    seconds, partitions = harness.timed(cluster, len(SEEDS))
    return seconds, statistics.median(graph.modularity(groups) for groups in partitions)


def peers(path: Path) -> tuple[Timing, Timing, Timing]:
    """NetworKit's PLM and ParallelLeiden, and igraph's Leiden."""
    edges = harness.read_edges(path)
    graph = igraph.Graph(edges)
    other = networkit.Graph(graph.vcount())
    for source, target in edges:
        other.addEdge(source, target)

    def groups_from(algorithm: Any) -> list[int]:
        algorithm.run()
        partition = algorithm.getPartition()
        partition.compact()
        return list(partition.getVector())

    return (
        peer(graph, lambda: groups_from(networkit.community.PLM(other))),
        peer(graph, lambda: groups_from(networkit.community.ParallelLeiden(other))),
        peer(graph, lambda: graph.community_leiden("modularity", n_iterations=2).membership),
    )


def shown(timing: Timing) -> str:
    return f"{duration(timing[0])} ({timing[1]:.4f})"


def main(data: Path) -> None:
    networkit.setNumberOfThreads(1)
    networks = harness.real_networks(data) | {"LFR": harness.lfr_network()}
    harness.print_heading(
        "Modularity: time (modularity)",
        ["", "louvain", "NetworKit PLM", "Ratio", "leiden", "igraph", "NetworKit", "Ratio to the faster"],
    )
    native = {}
    for name, path in networks.items():
        plm, parallel, sequential = peers(path)
        louvain, leiden = native[name] = ours("louvain", path), ours("leiden", path)
        harness.print_row(
            name,
            *(shown(louvain), shown(plm), ratio(plm[0], louvain[0])),
            *(
                shown(leiden),
                shown(sequential),
                shown(parallel),
                ratio(min(parallel[0], sequential[0]), leiden[0]),
            ),
        )

    harness.print_heading(
        "Modularity in WebAssembly",
        ["", "louvain", "To native", "graphology", "Ratio", "leiden", "To native"],
    )
    for name, path in networks.items():
        louvain, leiden = ours("louvain", path, wasm=True), ours("leiden", path, wasm=True)
        other = harness.json_from("node", harness.HERE / "graphology.ts", "louvain", path)
        harness.print_row(
            name,
            *(duration(louvain[0]), ratio(louvain[0], native[name][0][0])),
            *(shown((other["seconds"], other["modularity"])), ratio(other["seconds"], louvain[0])),
            *(duration(leiden[0]), ratio(leiden[0], native[name][1][0])),
        )

    harness.print_heading(
        "Layout in WebAssembly",
        ["", "An iteration", "graphology's ForceAtlas2", "Ratio", "Whole layout", "To native"],
    )
    for name, path in networks.items():
        layout = harness.probe("layout", path, wasm=True)
        other = harness.json_from("node", harness.HERE / "graphology.ts", "layout", path)
        harness.print_row(
            name,
            *(
                duration(layout["iteration_seconds"]),
                duration(other["seconds"]),
                ratio(other["seconds"], layout["iteration_seconds"]),
            ),
            *(
                duration(layout["seconds"]),
                ratio(layout["seconds"], harness.probe("layout", path)["seconds"]),
            ),
        )
    _, peak = harness.command_cost("run", "leiden", networks["LFR"])
    print(f"\nPeak memory to read LFR and run leiden: {peak:.0f} MB")
