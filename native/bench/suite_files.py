"""Reading and writing files, beside igraph, NetworKit and networkx; and whether they read what we write."""

import json
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkit
import networkx
import numpy
import openpyxl
import pandas
import scipy.io
import scipy.sparse

from . import harness, inputs
from .chores import SCRATCH, Chore, Peer, print_chores


def text_id_list(copies: int) -> Path:
    """Copies of the LFR graph with ids such as user_3f2a9c1, and with the rows shuffled."""

    def write(path: Path) -> None:
        edges = numpy.array(harness.read_edges(harness.lfr_network()))
        count = int(edges.max()) + 1
        edges = numpy.concatenate([edges + copy * count for copy in range(copies)])
        numpy.random.default_rng(1).shuffle(edges)
        ids = [f"user_{number:07x}" for number in random.Random(1).sample(range(16**7), count * copies)]
        with path.open("w") as file:
            for block in numpy.array_split(edges, 10 * copies):
                file.writelines(f"{ids[source]},{ids[target]}\n" for source, target in block.tolist())

    return harness.cached_input(f"text-ids-{copies}.csv", write)


def as_ncol(path: Path) -> Path:
    return inputs.rewritten(
        path, ".ncol", lambda content: content.removeprefix(b"source,target,weight\n").replace(b",", b" ")
    )


def seconds_of(work: Callable[[], object]) -> float:
    return harness.timed(work)[0]


def edge_lists() -> None:
    path = text_id_list(1)
    spaced = as_ncol(path)
    peers = [
        seconds_of(lambda: igraph.Graph.Read_Ncol(str(spaced), directed=False)),
        seconds_of(lambda: networkit.graphio.EdgeListReader(",", 0, continuous=False).read(str(path))),
    ]
    ours = harness.probe("read", path, repeats=5)
    wasm = harness.probe("read", path, wasm=True)["seconds"]
    large = harness.probe("read", text_id_list(10), repeats=1)["seconds"]
    columns = ["Edges", "Mesoscope", "igraph", "NetworKit", "Lead (target 5x)", "WebAssembly", "Preview"]
    harness.print_heading("An edge list with text ids", [*columns, "Ten times the file"])
    harness.print_row(
        f"{ours['edges']:,}",
        *map(harness.duration, [ours["seconds"], *peers]),
        harness.ratio(min(peers), ours["seconds"]),
        *map(harness.duration, [wasm, ours["preview"]]),
        f"{harness.duration(large)} ({harness.ratio(large, ours['seconds'])})",
    )


def networkx_from_workbook(path: str) -> object:
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        openpyxl.load_workbook(path, read_only=True).active.iter_rows(min_row=2, values_only=True)
    )
    return graph


def networkx_from_json(path: str) -> Any:
    return networkx.node_link_graph(json.loads(Path(path).read_text()), edges="edges")


def igraph_from_table(path: str) -> object:
    return igraph.Graph.DataFrame(pandas.read_csv(path), directed=False, use_vids=False)


def readers() -> list[Chore]:
    def reader(name: str, file: Callable[[int], Path], **peers: Callable[[str], object]) -> Chore:
        prepared = {peer: lambda path, read=read: partial(read, str(path)) for peer, read in peers.items()}
        return Chore(name, lambda size: [file(size)], ["info"], {}, [], ("read", {}), prepared)

    def ties_as(ending: str) -> Callable[[int], Path]:
        return lambda size: inputs.converted(inputs.ties(size), ending)

    def other_as(kind: str, ending: str) -> Callable[[int], Path]:
        return lambda size: inputs.converted(inputs.other_data(size, kind), ending)

    def with_node_table(size: int) -> list[Path]:
        return [inputs.ties(size), inputs.converted(inputs.finished_work(size), ".nodes.csv")]

    def from_script(name: str, form: str) -> Chore:
        return Chore(name, lambda size: [ties_as(".json")(size)], call={"form": form})

    edge_list = reader("Edge list", inputs.ties, pandas=igraph_from_table)
    edge_list.peers = {
        **edge_list.peers,
        "igraph": lambda path: partial(igraph.Graph.Read_Ncol, str(as_ncol(path))),
    }
    return [
        edge_list,
        Chore("Edge list and node table", with_node_table, ["info"], {}, [], ("read", {})),
        reader("Edge list in time", other_as("time", ".edges.csv"), pandas=igraph_from_table),
        reader(".csv.gz", inputs.zipped, pandas=igraph_from_table),
        reader(".xlsx", inputs.workbook, openpyxl=networkx_from_workbook),
        reader("Lists of neighbours", inputs.neighbour_lists, networkx=networkx.read_adjlist),
        reader(
            "Matrix",
            lambda size: inputs.converted(inputs.network(size, "dense"), ".matrix.csv"),
            pandas=lambda path: scipy.sparse.csr_array(pandas.read_csv(path, index_col=0).to_numpy()),
        ),
        reader("Points", other_as("points", ".points.csv"), pandas=pandas.read_csv),
        reader("Running text", inputs.running_text),
        reader("GraphML", ties_as(".graphml"), igraph=igraph.Graph.Read_GraphML),
        reader("GEXF", ties_as(".gexf"), networkx=networkx.read_gexf),
        reader("GEXF in time", other_as("time", ".gexf")),
        reader("GML", ties_as(".gml"), igraph=igraph.Graph.Read_GML),
        reader("Pajek", ties_as(".net"), igraph=igraph.Graph.Read_Pajek),
        reader(
            "MatrixMarket",
            ties_as(".mtx"),
            SciPy=lambda path: igraph.Graph(numpy.column_stack(scipy.io.mmread(path).coords)),
        ),
        reader("JSON", ties_as(".json"), networkx=networkx_from_json),
        reader("Project", inputs.finished_work),
        from_script("An array of edges", "array"),
        from_script("A node-link object", "object"),
    ]


def writers() -> list[Chore]:
    """Each writes a project that has a run and positions. The command line and npm must open it first."""

    def writer(
        title: str, ending: str, file: Callable[[int], Path] = inputs.finished_work, **peers: Peer
    ) -> Chore:
        command = ["convert", "-o", SCRATCH / f"a{ending}"]
        clicks = [("button", "Export"), ("menuitem", title)]
        call = {"options": {"outputs": [f"a{ending}"]}}
        return Chore(
            title, lambda size: [file(size)], command, call, clicks, ("write", {"ending": ending}), peers
        )

    def peer(ending: str, read: Callable[[str], Any], write: Callable[[Any, str], object]) -> Peer:
        """The peer writes again what it has read from our file."""
        return lambda path: partial(
            write, read(str(inputs.converted(path, ending))), str(harness.INPUTS / f"peer{ending}")
        )

    def by_igraph(write: Callable[[Any, str], object]) -> Peer:
        return peer(".graphml", igraph.Graph.Read_GraphML, write)

    def table(title: str, ending: str, file: Callable[[int], Path] = inputs.finished_work) -> Chore:
        return writer(
            title,
            ending,
            file,
            pandas=peer(ending, pandas.read_csv, partial(pandas.DataFrame.to_csv, index=False)),
        )

    def write_json(graph: Any, path: str) -> None:
        Path(path).write_text(json.dumps(networkx.node_link_data(graph, edges="edges")))

    def other(kind: str, *words: str) -> Callable[[int], Path]:
        return lambda size: inputs.with_run(inputs.other_data(size, kind), *words)

    return [
        table("Groups (CSV)", ".groups.csv"),
        table("Embedding (CSV)", ".embedding.csv"),
        table("Node table (CSV)", ".nodes.csv"),
        table("Edge list (CSV)", ".edges.csv"),
        replace(table("Edge list, gzipped", ".edges.csv.gz"), clicks=None),
        writer("The whole result (JSON)", ".result.json"),
        writer("GraphML", ".graphml", igraph=by_igraph(igraph.Graph.write_graphml)),
        writer("GEXF, for Gephi", ".gexf", networkx=peer(".gexf", networkx.read_gexf, networkx.write_gexf)),
        writer("Node-link JSON", ".graph.json", networkx=peer(".graph.json", networkx_from_json, write_json)),
        writer("GML", ".gml", igraph=by_igraph(igraph.Graph.write_gml)),
        writer("Pajek", ".net", igraph=by_igraph(igraph.Graph.write_pajek)),
        writer(
            "MatrixMarket",
            ".mtx",
            SciPy=peer(
                ".mtx",
                scipy.io.mmread,
                lambda matrix, path: scipy.io.mmwrite(path, matrix, symmetry="symmetric"),
            ),
        ),
        replace(writer("Project", ".mesoscope"), clicks=[("button", "Save")]),
        table(
            "Adjacency matrix (CSV)",
            ".matrix.csv",
            lambda size: inputs.with_run(inputs.network(size, "dense"), "leiden"),
        ),
        table("Points (CSV)", ".points.csv", other("points", "kmeans")),
        table(
            "Memberships (CSV)",
            ".memberships.csv",
            lambda size: inputs.with_run(inputs.ties(size), "overlapping-sbm"),
        ),
        table("Tokens (CSV)", ".tokens.csv", other("sequence", "markov-sbm")),
        replace(
            table("Groups in time (CSV)", ".groups.csv", other("time", "dynamo")),
            clicks=[("button", "Export"), ("menuitem", "Groups (CSV)")],
        ),
        replace(
            table("Labels in time (CSV)", ".labels.csv", partial(inputs.other_data, kind="time")), clicks=None
        ),
    ]


def networkx_facts(graph: Any) -> tuple[bool, float, dict[str, int]]:
    return graph.is_directed(), graph.size("weight"), dict(graph.nodes(data="group"))


def igraph_facts(graph: Any) -> tuple[bool, float, dict[str, int]]:
    weight = sum(graph.es["weight"]) if "weight" in graph.es.attributes() else graph.ecount()
    return graph.is_directed(), weight, dict(zip(graph.vs["id"], graph.vs["group"], strict=True))


def read_back() -> None:
    """Stops at the first file in which a peer finds other ids, groups, weights or directions than ours."""
    peers: list[tuple[str, Callable[[str], tuple[bool, float, dict[str, int]]]]] = [
        (".graphml", lambda path: networkx_facts(networkx.read_graphml(path))),
        (".graphml", lambda path: igraph_facts(igraph.Graph.Read_GraphML(path))),
        (".gexf", lambda path: networkx_facts(networkx.read_gexf(path))),
        (".gml", lambda path: networkx_facts(networkx.read_gml(path))),
        (".graph.json", lambda path: networkx_facts(networkx_from_json(path))),
    ]
    rows = "source,target,weight,date\n=1+1,<script>,0.5,2024-01-31\n"
    rows += '"明子 ""q""",%s,2,2024-02-01 09:30\n007,%s,1e-7,2024-03-01\n'
    awkward = harness.cached_input("awkward.csv", lambda path: path.write_text(rows))
    samples: list[list[object]] = [
        [awkward],
        [harness.SAMPLES / "classroom.edges.csv", "--directed"],
        [harness.SAMPLES / "aucs.edges.csv"],
    ]
    samples += [
        [harness.SAMPLES / f"{name}.{part}.csv" for part in ("edges", "nodes")]
        for name in ("lesmis", "polbooks", "southern-women")
    ]
    for words in samples:
        info = harness.json_from(harness.PROGRAM, "info", *words, "--json")
        for ending, read in peers:
            path = harness.INPUTS / f"read-back{ending}"
            result = harness.json_from(harness.PROGRAM, "run", "leiden", *words, "-o", path, "--json")
            directed, weight, groups = read(str(path))
            assert directed == info["directed"], (words, ending)
            assert abs(weight - info["total_weight"]) < 1e-9, (words, ending)
            assert groups == dict(zip(result["nodes"], result["groups"], strict=True)), (words, ending)
    print(f"\nnetworkx and igraph read back all {len(samples) * len(peers)} files as they were written.")


def main(_data: Path) -> None:
    edge_lists()
    print_chores("Reading", readers())
    print_chores("Writing", writers())
    read_back()
