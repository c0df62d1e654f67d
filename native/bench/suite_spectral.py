"""Spectral methods, k-means and link communities, beside SciPy, graspologic, scikit-learn and CDlib."""

import csv
import os
from pathlib import Path

import numpy

from . import harness
from .harness import duration, generated, ratio


def errors(data: Path) -> None:
    """Nodes misplaced on the eight labelled networks of the SCORE+ benchmark."""
    labels = sorted((data / "score").glob("*.labels.csv"))
    names = [path.name.split(".")[0] for path in labels]
    counts = [len({row["label"] for row in csv.DictReader(path.read_text().splitlines())}) for path in labels]

    def scores(name: str, **settings: object) -> dict[str, float]:
        folder = data / "score"
        table = folder / f"{name}.labels.csv"
        return harness.probe(
            "run", folder / f"{name}.edges.csv", wasm=False, nodes=table, truth="label", **settings
        )

    harness.print_heading("Errors with the true K", ["Method", *names, "Total", "Target"])
    for method, refine, target in [
        ("score", "", 517),
        ("score-plus", "", 291),
        ("scoreh-plus", "", 295),
        ("score-plus", "true", 280),
    ]:
        wrong = [
            int(scores(name, method=method, k=k, refine=refine)["errors"])
            for name, k in zip(names, counts, strict=True)
        ]
        harness.print_row(method + (" --refine" if refine else ""), *wrong, sum(wrong), target)

    harness.print_heading("K chosen (and ARI)", ["Method", *names])
    harness.print_row("true K", *counts)
    for method in ("ase", "lse", "spectral", "score-plus"):
        runs = [scores(name, method=method) for name in names]
        harness.print_row(method, *(f"{run['groups']:.0f} ({run['ari']:.2f})" for run in runs))


def eigenpairs(networks: dict[str, Path]) -> None:
    import scipy.sparse
    import scipy.sparse.linalg

    harness.print_heading(
        "16 eigenpairs, to the residual that eigsh reaches at tol=1e-6 (target 2x)",
        ["Network", "Ours", "Residual", "eigsh", "Residual", "Ratio", "WebAssembly"],
    )

    def compare(name: str, path: Path) -> None:
        ends = numpy.array(harness.read_edges(path), dtype=numpy.int32)
        half = scipy.sparse.coo_matrix((numpy.ones(len(ends)), ends.T), shape=(ends.max() + 1,) * 2)
        matrix = (half + half.T).tocsr()
        seconds, [(values, vectors), *_] = harness.timed(
            lambda: scipy.sparse.linalg.eigsh(matrix, 16, tol=1e-6), 3
        )
        residual = (numpy.linalg.norm(matrix @ vectors - vectors * values, axis=0) / abs(values)).max()
        ours = harness.probe("eigenpairs", path, tolerance=residual, repeats=3)
        if abs(ours["last"] / abs(values).min() - 1) > 1e-8:
            raise RuntimeError(f"The eigenvalues of {name} differ from SciPy's.")
        if ours["residual"] > 1.05 * residual:
            raise RuntimeError(f"The residual on {name} is above SciPy's.")
        web = harness.probe("eigenpairs", path, wasm=True, tolerance=residual, repeats=3)
        harness.print_row(
            name,
            duration(ours["seconds"]),
            f"{ours['residual']:.0e}",
            duration(seconds),
            f"{residual:.0e}",
            ratio(seconds, ours["seconds"]),
            duration(web["seconds"]),
        )

    compare("email-Enron", networks["email-Enron"])
    compare("LFR, a million edges", harness.lfr_network())


def mixtures() -> None:
    harness.print_heading(
        "Embedding and mixture, K unknown (target 50x)",
        ["Nodes", "Edges", "Ours", "K", "ARI", "graspologic", "K", "ARI", "Ratio"],
    )
    for scale in (1, 10, 50):
        sizes = ",".join(str(size * scale) for size in (50, 40, 30))
        path = generated("sbm", sizes=sizes, inside=0.6, between=0.2)
        nodes = path.with_suffix(".nodes.csv")
        ours = harness.probe(
            "run", path, nodes=nodes, truth="group", method="ase", clustering="gmm", repeats=3
        )
        peer = harness.json_from(
            Path(os.environ["MESOSCOPE_GRASPOLOGIC"]) / "bin/python",
            harness.HERE / "graspologic_peer.py",
            path,
            nodes,
        )
        cells = [
            cell
            for run in (ours, peer)
            for cell in (duration(run["seconds"]), int(run["groups"]), f"{run['ari']:.3f}")
        ]
        edges = path.read_bytes().count(b"\n") - 1
        harness.print_row(f"{120 * scale:,}", f"{edges:,}", *cells, ratio(peer["seconds"], ours["seconds"]))


def kmeans() -> None:
    from sklearn.cluster import KMeans

    columns = [
        "Points",
        "Dimensions",
        "K",
        "Starts",
        "Ours",
        "scikit-learn",
        "Ratio",
        "Inertia, ours over theirs",
    ]
    harness.print_heading("k-means (target 2x)", columns)

    def compare(points: int, dimensions: int, k: int, spread: float, starts: int) -> None:
        path = generated("blobs", points=points, dimensions=dimensions, k=k, spread=spread)
        with path.open() as file:
            axes = [place for place, name in enumerate(next(file).split(",")) if name.startswith("x")]
            rows = numpy.loadtxt(file, delimiter=",", usecols=axes)
        seconds, [fit, *_] = harness.timed(lambda: KMeans(k, n_init=starts, random_state=1).fit(rows), 3)
        ours = harness.probe("kmeans", path, k=k, starts=starts, repeats=3)
        times = duration(ours["seconds"]), duration(seconds), ratio(seconds, ours["seconds"])
        harness.print_row(
            f"{points:,}", dimensions, k, starts, *times, f"{ours['inertia'] / fit.inertia_:.4f}"
        )

    for shape in [(1200, 3, 3, 2), (100_000, 2, 10, 2), (100_000, 16, 16, 2), (20_000, 64, 50, 1)]:
        for starts in (1, 10):
            compare(*shape, starts)


def links(networks: dict[str, Path]) -> None:
    import networkx
    from cdlib import algorithms

    harness.print_heading("Link communities (target 50x)", ["Network", "Ours", "CDlib", "Ratio"])

    def compare(name: str, path: Path) -> None:
        graph = networkx.Graph(harness.read_edges(path))
        seconds, _ = harness.timed(lambda: algorithms.hierarchical_link_community(graph))
        ours = harness.probe("run", path, method="link-communities", repeats=3)["seconds"]
        harness.print_row(name, duration(ours), duration(seconds), ratio(seconds, ours))

    compare("LFR, 1,000 nodes", generated("lfr"))
    for name in ("power", "polblogs"):
        compare(name, networks[name])


def million_edges() -> None:
    harness.print_heading(
        "A million edges, K chosen (target: under 1 GB)",
        ["Network", "Method", "Groups", "NMI", "Native", "WebAssembly", "Peak memory"],
    )
    networks = {
        "10 groups": generated("dcsbm", nodes=100_000, k=10, inside=0.0014, between=0.000067),
        "LFR, about 300 groups": generated(
            "lfr", nodes=100_000, max_degree=200, min_size=50, max_size=1000, mixing=0.4
        ),
    }
    for name, path in networks.items():
        for method in ("ase", "scoreh-plus", "link-communities"):
            native, web = (
                harness.probe(
                    "run", path, wasm=wasm, nodes=path.with_suffix(".nodes.csv"), truth="group", method=method
                )
                for wasm in (False, True)
            )
            _, memory = harness.command_cost("run", method, path)
            harness.print_row(
                name,
                method,
                f"{native['groups']:,.0f}",
                f"{native['nmi']:.3f}",
                duration(native["seconds"]),
                duration(web["seconds"]),
                f"{memory:.0f} MB",
            )


def main(data: Path) -> None:
    networks = harness.real_networks(data)
    errors(data)
    eigenpairs(networks)
    mixtures()
    kmeans()
    links(networks)
    million_edges()
