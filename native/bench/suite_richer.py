"""Overlap and layers beside graph-tool, the Markov chain on a long text, and the continuous models."""

import csv
import gzip
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

import graph_tool.all as gt

from . import harness
from .harness import answer, duration, generated, ratio
from .suite_blockmodel import prepare_peer, shown

SEEDS = range(1, 4)


def peer_graph(path: Path, directed: bool = False) -> Any:
    """The vertex property `ids` holds the nodes' names, and the edge property `layer` numbers the layers."""
    rows = list(csv.DictReader(path.read_text().splitlines()))
    graph = gt.Graph([(row["source"], row["target"]) for row in rows], hashed=True, directed=directed)
    layers = sorted({row.get("layer", "") for row in rows})
    graph.ep.layer = graph.new_ep("int")
    graph.ep.layer.a = [layers.index(row.get("layer", "")) for row in rows]
    return graph


def node_groups(graph: Any, result: Any) -> Any:
    groups = dict(zip(result["nodes"], result["groups"], strict=True))
    return graph.new_vp("int", vals=[groups[name] for name in graph.vp.ids])


def overlap_state(graph: Any, result: Any) -> Any:
    groups = node_groups(graph, result)
    ends = {}
    for row in result["tables"].get("edge_ends", []):
        ends[row["source"], row["target"]] = row["source_group"]
        ends[row["target"], row["source"]] = row["target_group"]
    labels = graph.new_ep("vector<int>")
    for edge in graph.edges():
        one, other = sorted(edge, key=int)  # graph-tool's order for the ends of an undirected edge.
        labels[edge] = [
            ends.get((graph.vp.ids[near], graph.vp.ids[far]), groups[near])
            for near, far in ((one, other), (other, one))
        ]
    return gt.OverlapBlockState(graph, b=labels)


def compare(
    name: str,
    path: Path,
    method: str,
    settings: dict[str, str],
    fit: Callable[[], Any],
    rescore: Callable[[Any], Any],
) -> None:
    times = [
        harness.probe("run", path, wasm=False, method=method, seed=seed, **settings)["seconds"]
        for seed in SEEDS
    ]
    lengths = [rescore(answer(method, path, seed=seed, **settings)).entropy() for seed in SEEDS]
    own = statistics.median(times), statistics.median(lengths)
    seconds, states = harness.timed(fit, 3 if own[0] < 0.05 else 1)
    peer = seconds, statistics.median(state.entropy() for state in states)
    harness.print_row(name, shown(own), shown(peer), len(states), ratio(seconds, own[0]))


def compare_overlap(name: str, path: Path) -> None:
    graph = peer_graph(path)
    compare(
        name,
        path,
        "overlapping-sbm",
        {},
        lambda: gt.minimize_blockmodel_dl(graph, state=gt.OverlapBlockState),
        lambda result: overlap_state(graph, result),
    )


def compare_layers(name: str, path: Path, directed: bool, model: str) -> None:
    graph = peer_graph(path, directed)
    arguments = {"ec": graph.ep.layer, "layers": model == "independent"}
    compare(
        f"{name}, {model}",
        path,
        "layered-sbm",
        {"directed": str(directed).lower(), "layer_model": model, "merge": "false"},
        lambda: gt.minimize_blockmodel_dl(graph, state=gt.LayeredBlockState, state_args=arguments),
        lambda result: gt.LayeredBlockState(graph, b=node_groups(graph, result), **arguments),
    )


def measure_text(packed: Path) -> None:
    path = harness.cached_input(
        "war-and-peace.txt", lambda path: path.write_bytes(gzip.decompress(packed.read_bytes()))
    )
    native, wasm = (
        harness.probe("run", path, wasm=wasm, method="markov-sbm", tokens="letters", max_order=3)
        for wasm in (False, True)
    )
    print(
        f"\nWar and Peace, orders 0 to 3: {native['bits']:,.0f} bits in {duration(native['seconds'])};"
        f" in WebAssembly {duration(wasm['seconds'])} and {wasm['megabytes']:.0f} MB"
    )


def check_published(folder: Path) -> None:
    harness.print_heading("The lecture's data", ["", "Mesoscope"])
    physicians = answer("layered-sbm", folder / "physicians.edges.csv", "--directed")["scores"]
    harness.print_row(
        "Physicians: log10 odds that the layers matter", f"{physicians['log10_odds_of_layers']:.0f}"
    )
    table = folder / "highschool-2012.nodes.csv"
    school = answer("temporal-sbm", folder / "highschool-2012.edges.csv.gz", nodes=table, truth="class")
    strays = len(school["tables"].get("disagreements", []))
    harness.print_row(
        "Students: groups, and students outside their group's class",
        f"{school['scores']['groups']}, {strays}",
    )
    orders = answer("markov-sbm", folder / "war-and-peace.txt.gz", tokens="letters", order=5)["tables"][
        "orders"
    ]
    harness.print_row(
        "War and Peace: million bits at orders 1 to 5",
        ", ".join(f"{row['bits'] / 1e6:.2f}" for row in orders[1:]),
    )


def measure_growth() -> None:
    sizes = (10_000, 100_000, 1_000_000)
    harness.print_heading(
        "Microseconds an edge, by the number of edges", ["", *(f"{size:,}" for size in sizes)]
    )
    for method in ("metadata-prior", "graphon", "latent-space"):
        cells = []
        for edges in sizes:
            path = generated(method, nodes=edges // 8, mean_degree=16)
            seconds = harness.probe("run", path, nodes=path.with_suffix(".nodes.csv"), method=method)[
                "seconds"
            ]
            cells.append(f"{1e6 * seconds / edges:.1f}")
        harness.print_row(method, *cells)


def main(data: Path) -> None:
    prepare_peer()
    columns = ["", "Mesoscope", "graph-tool", "Its runs", "Ratio"]
    harness.print_heading("overlapping-sbm: time (description length in nats)", columns)
    compare_overlap("football", harness.SAMPLES / "football.edges.csv")
    compare_overlap("planted overlap", generated("overlapping-sbm"))
    compare_overlap("power", harness.real_networks(data)["power"])

    harness.print_heading("layered-sbm, with the collapsed fit: time (description length in nats)", columns)
    layered = {
        "aucs": (harness.SAMPLES / "aucs.edges.csv", False),
        "physicians": (data / "outside/physicians.edges.csv", True),
        "planted, 3,000 nodes": (generated("layered-sbm", nodes=3000, k=12, mixing=0.3), False),
    }
    for name, (path, directed) in layered.items():
        for model in ("covariate", "independent") if path.exists() else ():
            compare_layers(name, path, directed, model)
    if (text := data / "outside/war-and-peace.txt.gz").exists():
        measure_text(text)
        check_published(text.parent)
    measure_growth()
