"""The methods in time: accuracy on planted groups, and speed beside leidenalg and a dense PisCES."""

import csv
import statistics
from collections import defaultdict
from pathlib import Path
from typing import Any

import igraph
import leidenalg
import numpy
import scipy.linalg
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score

from . import harness
from .harness import duration, generated, ratio

DRAWS = range(1, 6)
type Snapshots = list[list[tuple[int, int]]]


def rows_of(path: Path) -> list[list[int]]:
    return [[int(cell) for cell in row] for row in list(csv.reader(path.read_text().splitlines()))[1:]]


def snapshots_of(path: Path) -> Snapshots:
    edges = defaultdict(list)
    for source, target, time in rows_of(path):
        edges[time].append((source, target))
    return [edges[time] for time in sorted(edges)]


def scores(
    path: Path, labels: Path | None = None, wasm: bool = False, **settings: object
) -> dict[str, float]:
    table = labels or path.with_suffix(".labels.csv")
    return harness.probe(
        "run", path, wasm=wasm, nodes=table, truth="label" if labels else "group", **settings
    )


def accuracy(data: Path) -> None:
    harness.print_heading(
        "Mean NMI on the fixed files, and over five fresh draws of their generators",
        ["", "planted128", "Fresh draws", "dcsbm500", "Fresh draws"],
    )
    sets = [("planted128", "dynamic-planted", 4), ("dcsbm500", "dynamic-dcsbm", 10)]
    methods = ["pisces", "spectral-fusion", "dsbm", "ekf-sbm", "lda-g", "dynamic-topics"]
    for method, given in [
        ("per-snapshot", False),
        ("auto", False),
        ("pisces", False),
        *((name, True) for name in methods),
    ]:
        cells = []
        for name, model, k in sets:
            settings = {"method": method, "k": k if given else ""}
            folder = data / "dynamic"
            fixed = scores(folder / f"{name}.edges.csv", folder / f"{name}.labels.csv", False, **settings)
            fresh = [
                scores(generated(model, seed=draw), None, False, **settings)["mean_nmi"] for draw in DRAWS
            ]
            cells += [
                f"{fixed['mean_nmi']:.3f}",
                f"{statistics.mean(fresh):.3f} ± {statistics.stdev(fresh):.3f}",
            ]
        harness.print_row(method + (", K given" if given else ""), *cells)
    if (school := data / "outside/highschool-2012.edges.csv.gz").exists():
        table = school.with_name("highschool-2012.nodes.csv")
        harness.print_heading("School contacts by day, against the five classes", ["", "Groups", "Mean NMI"])
        for method in ("auto", "multislice", "pisces", "dsbm"):
            run = harness.answer(method, school, nodes=table, truth="class", window_unit="day")["scores"]
            harness.print_row(method, run["groups"], f"{run['mean_nmi']:.3f}")


def multislice_modularity(snapshots: Snapshots, history: list[dict[int, int]], coupling: float) -> float:
    """One formula for both sides' groups. A node is coupled to itself in the next snapshot."""
    quality = weight = 0.0
    for edges, groups in zip(snapshots, history, strict=True):
        graph = igraph.Graph(edges)
        quality += len(edges) * graph.modularity([groups.get(node, 0) for node in range(graph.vcount())])
        weight += len(edges)
    for before, after in zip(history, history[1:], strict=False):
        shared = before.keys() & after.keys()
        quality += coupling * sum(before[node] == after[node] for node in shared)
        weight += coupling * len(shared)
    return quality / weight


def compare_multislice(name: str, path: Path) -> None:
    snapshots = snapshots_of(path)
    graphs = [igraph.Graph.TupleList(edges, vertex_name_attr="id") for edges in snapshots]
    seconds, [(found, _)] = harness.timed(
        lambda: leidenalg.find_partition_temporal(
            graphs, leidenalg.RBConfigurationVertexPartition, interslice_weight=1, seed=1
        )
    )
    theirs = [
        dict(zip(graph.vs["id"], groups, strict=True)) for graph, groups in zip(graphs, found, strict=True)
    ]
    result = harness.answer("multislice", path, coupling=1)
    ours = [
        {
            int(node): group
            for node, group in zip(result["nodes"], step["groups"], strict=True)
            if group is not None
        }
        for step in result["slices"]
    ]
    own = harness.probe("run", path, method="multislice", coupling=1, repeats=3)["seconds"]
    cells = (
        f"{duration(time)} ({multislice_modularity(snapshots, history, 1):.4f})"
        for time, history in ((own, ours), (seconds, theirs))
    )
    harness.print_row(name, *cells, ratio(seconds, own))


def dense_pisces(snapshots: Snapshots, nodes: int, k: int, smoothing: float) -> list[Any]:
    """The method as its paper states it, on dense matrices, with LAPACK asked for the top K pairs only."""

    def top(matrix: Any) -> Any:
        return scipy.linalg.eigh(matrix, subset_by_index=(nodes - k, nodes - 1))[1]

    matrices = []
    for edges in snapshots:
        adjacency = numpy.zeros((nodes, nodes))
        adjacency[tuple((numpy.array(edges) - 1).T)] = 1
        adjacency += adjacency.T
        scale = (adjacency.sum(axis=1) + 1e-10) ** -0.5
        matrices.append(scale[:, None] * adjacency * scale)
    bases = [top(matrix) for matrix in matrices]
    for _ in range(50):
        old = bases
        bases = [
            top(
                matrix
                + smoothing
                * sum(old[near] @ old[near].T for near in (step - 1, step + 1) if 0 <= near < len(old))
            )
            for step, matrix in enumerate(matrices)
        ]
        if (
            max(2 * k - 2 * ((new.T @ before) ** 2).sum() for new, before in zip(bases, old, strict=True))
            < 1e-3
        ):
            break
    rows = (basis / (numpy.linalg.norm(basis, axis=1, keepdims=True) + 1e-12) for basis in bases)
    return [KMeans(k, n_init=10, random_state=1).fit_predict(points) for points in rows]


def compare_pisces() -> None:
    nodes, k = 2000, 5
    path = generated("dynamic-planted", nodes=nodes, k=k, mixing=0.45)
    seconds, [found] = harness.timed(lambda: dense_pisces(snapshots_of(path), nodes, k, 0.1))
    truth = numpy.zeros((len(found), nodes), dtype=int)
    for node, time, group in rows_of(path.with_suffix(".labels.csv")):
        truth[time, node - 1] = group
    nmi = statistics.mean(map(normalized_mutual_info_score, truth, found))
    ours = scores(path, method="pisces", k=k, smoothing=0.1)
    print(
        f"\npisces at 2,000 nodes by 10 snapshots: {duration(ours['seconds'])} (NMI {ours['mean_nmi']:.3f});"
        f" dense NumPy {duration(seconds)} ({nmi:.3f}); {ratio(seconds, ours['seconds'])}"
    )


def compare_dynamo() -> None:
    run = harness.probe("dynamo", harness.lfr_network())
    print(
        f"\ndynamo, 100 updates of 0.1% of a million edges: {duration(run['seconds'])} each"
        f" (modularity {run['modularity']:.4f}); louvain {duration(run['fresh_seconds'])}"
        f" ({run['fresh_modularity']:.4f}); {ratio(run['fresh_seconds'], run['seconds'])}"
    )


def measure_large() -> None:
    harness.print_heading(
        "20,000 nodes by 20 snapshots, 2 million edges, in WebAssembly", ["", "Time", "Memory", "Mean NMI"]
    )
    path = generated("dynamic-planted", nodes=20_000, k=10, steps=20, mean_degree=10, mixing=0.3)
    for method in ("multislice", "dynamo", "pisces"):
        run = scores(path, wasm=True, method=method)
        harness.print_row(
            method, duration(run["seconds"]), f"{run['megabytes']:.0f} MB", f"{run['mean_nmi']:.3f}"
        )


def main(data: Path) -> None:
    accuracy(data)
    harness.print_heading(
        "multislice at coupling 1: time (modularity)", ["", "Mesoscope", "leidenalg", "Ratio"]
    )
    for name in ("planted128", "dcsbm500"):
        compare_multislice(name, data / f"dynamic/{name}.edges.csv")
    compare_multislice("2,000 nodes, 20 groups", generated("dynamic-planted", nodes=2000, k=20))
    compare_pisces()
    compare_dynamo()
    measure_large()
