"""The flat and nested block models and their sampler, beside graph-tool, which scores both sides' groups."""

import random
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import graph_tool.all as gt
import numpy
from sklearn.metrics import adjusted_mutual_info_score

from . import harness
from .harness import answer, duration, ratio

SEEDS = range(1, 6)
type Timing = tuple[float, float]  # Median seconds and median description length.


def prepare_peer() -> None:
    """graph-tool fills a large table once in each process, and is not charged for that."""
    gt.openmp_set_num_threads(1)
    gt.seed_rng(1)
    gt.BlockState(gt.complete_graph(150)).entropy()


def by_node(result: Any, groups: Sequence[int]) -> list[int]:
    return [group for _, group in sorted(zip(map(int, result["nodes"]), groups, strict=True))]


def peer_length(graph: Any, result: Any) -> float:
    levels = [by_node(result, level) for level in result.get("levels", [result["groups"]])]
    if "levels" not in result:
        return float(gt.BlockState(graph, b=graph.new_vp("int", vals=levels[0])).entropy())
    parents = [
        [parent for _, parent in sorted(set(zip(finer, coarser, strict=True)))]
        for finer, coarser in zip(levels, levels[1:], strict=False)
    ]
    return float(
        gt.NestedBlockState(graph, bs=[numpy.array(level) for level in (levels[0], *parents)]).entropy()
    )


def ours(method: str, path: Path, graph: Any) -> Timing:
    times = [harness.probe("run", path, method=method, seed=seed)["seconds"] for seed in SEEDS]
    lengths = [peer_length(graph, answer(method, path, seed=seed)) for seed in SEEDS]
    return statistics.median(times), statistics.median(lengths)


def shown(timing: Timing) -> str:
    return f"{duration(timing[0])} ({timing[1]:,.0f})"


def compare_fits(method: str, networks: dict[str, Path], graphs: dict[str, Any]) -> None:
    minimise = gt.minimize_blockmodel_dl if method == "sbm" else gt.minimize_nested_blockmodel_dl
    harness.print_heading(
        f"{method}: time (description length in nats)",
        [
            "",
            "Mesoscope",
            "graph-tool",
            "Its runs",
            "Ratio",
            "At effort 4",
            "WebAssembly to native",
            "In its first run",
        ],
    )
    for name, path in networks.items():
        graph = graphs[name]
        runs = 5 if graph.num_edges() < 20_000 else 1
        own = ours(method, path, graph)
        seconds, states = harness.timed(partial(minimise, graph), runs)
        longer = harness.probe("run", path, method=method, effort=4)
        native, wasm = (
            harness.probe("run", path, wasm=wasm, method=method, repeats=max(3, runs))
            for wasm in (False, True)
        )
        first = harness.probe("run", path, wasm=True, method=method)
        harness.print_row(
            name,
            *(shown(own), shown((seconds, statistics.median(state.entropy() for state in states))), runs),
            ratio(seconds, own[0]),
            shown((longer["seconds"], longer["description_length"])),
            *(ratio(run["seconds"], native["seconds"]) for run in (wasm, first)),
        )


def compare_samplers(networks: dict[str, Path], graphs: dict[str, Any]) -> None:
    harness.print_heading(
        "Attempts to move a node, in millions a second, from the same groups",
        ["", "Mesoscope", "graph-tool", "Ratio"],
    )
    for name, path in networks.items():
        graph, result = graphs[name], answer("sbm", path)
        sweeps = 500_000 // graph.num_vertices()
        state = gt.BlockState(graph, b=graph.new_vp("int", vals=by_node(result, result["groups"])))
        peer = harness.timed(lambda: state.mcmc_sweep(niter=sweeps))[0] / sweeps / graph.num_vertices()  # noqa: B023
        own = harness.probe("chain", path, sweeps=sweeps)["seconds"]
        harness.print_row(name, f"{1e-6 / own:.2f}", f"{1e-6 / peer:.2f}", ratio(peer, own))


def planted_network(groups: int, signal: float, draw: int, nodes: int = 1000, degree: int = 10) -> Path:
    """Node v is in group v % groups. No method can beat chance where `signal` is below 1 (Kesten-Stigum)."""

    def write(path: Path) -> None:
        gap = groups * (signal * degree) ** 0.5
        between = (degree - gap / groups) / nodes
        chance = random.Random(draw).random
        pairs = ((one, other) for one in range(nodes) for other in range(one))
        rows = (f"{a},{b}\n" for a, b in pairs if chance() < between + ((a - b) % groups == 0) * gap / nodes)
        path.write_text("source,target\n" + "".join(rows))

    return harness.cached_input(f"planted-{groups}-{signal}-{draw}.csv", write)


def compare_detection(draws: int = 10) -> None:
    harness.print_heading(
        f"Planted groups recovered (AMI above 0.2) in {draws} draws of 1,000 nodes, and mean AMI",
        ["Groups", "Signal to the detectability limit", "sbm", "graph-tool"],
    )
    for groups, signal in (2, 2.0), (2, 2.5), (2, 3.0), (4, 2.0), (4, 2.5), (4, 3.0):
        own, peer = [], []
        for draw in range(draws):
            path = planted_network(groups, signal, draw)
            result = answer("sbm", path)
            own.append(
                adjusted_mutual_info_score([int(v) % groups for v in result["nodes"]], result["groups"])
            )
            state = gt.minimize_blockmodel_dl(gt.Graph(harness.read_edges(path), directed=False))
            found = list(state.b)
            peer.append(adjusted_mutual_info_score([v % groups for v in range(len(found))], found))
        harness.print_row(
            groups,
            signal,
            *(f"{sum(ami > 0.2 for ami in amis)} ({statistics.mean(amis):.2f})" for amis in (own, peer)),
        )


def weighted_network(nodes: int, kind: str) -> Path:
    def write(path: Path) -> None:
        draw = random.Random(1)
        weights: dict[str, Callable[[], float]] = {
            "no weights": lambda: 1,
            "counts": lambda: 1 + int(draw.expovariate(0.3)),
            "measurements": lambda: round(draw.lognormvariate(0, 1), 3),
        }
        rows = (f"{a},{b},{weights[kind]()}\n" for a, b in harness.read_edges(harness.lfr_network(nodes)))
        path.write_text("source,target,weight\n" + "".join(rows))

    return harness.cached_input(f"lfr-{nodes}-{kind}.csv", write)


def measure_weights() -> None:
    harness.print_heading("sbm on LFR with random weights", ["", "100,000 edges", "A million"])
    for kind in "no weights", "counts", "measurements":
        runs = (
            harness.probe("run", weighted_network(nodes, kind), method="sbm") for nodes in (10_000, 100_000)
        )
        harness.print_row(kind, *(duration(run["seconds"]) for run in runs))


def measure_million() -> None:
    harness.print_heading(
        "A million edges (LFR, 100,000 nodes)",
        ["", "Time", "Groups", "In WebAssembly", "Its whole memory, reading included"],
    )
    for method in "sbm", "nested-sbm", "auto":
        native, wasm = (
            harness.probe("run", harness.lfr_network(), wasm=wasm, method=method) for wasm in (False, True)
        )
        harness.print_row(
            method,
            *(duration(native["seconds"]), int(native["groups"])),
            *(duration(wasm["seconds"]), f"{wasm['megabytes']:.0f} MB"),
        )


def main(data: Path) -> None:
    prepare_peer()
    networks = harness.real_networks(data)
    graphs = {name: gt.Graph(harness.read_edges(path), directed=False) for name, path in networks.items()}
    for method in ("sbm", "nested-sbm"):
        compare_fits(method, networks, graphs)
    compare_samplers(networks, graphs)
    compare_detection()
    measure_weights()
    measure_million()
