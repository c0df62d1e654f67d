"""Reading and writing files, beside igraph, NetworKit and networkx; and whether they read what we write."""

import csv
import gzip
import json
import random
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkit
import networkx
import numpy
import openpyxl
import scipy.io

from . import harness

SAMPLES = harness.HERE.parent.parent / "assets/samples"


def command_line(*words: object) -> None:
    command = [str(word) for word in (harness.PROGRAM, *words)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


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


def rewritten(source: Path, ending: str, change: Callable[[bytes], bytes]) -> Path:
    return harness.cached_input(
        source.stem + ending, lambda path: path.write_bytes(change(source.read_bytes()))
    )


def converted(source: Path, ending: str) -> Path:
    return harness.cached_input(source.stem + ending, partial(command_line, "convert", source))


def first_rows(source: Path, count: int) -> Path:
    def head(content: bytes) -> bytes:
        return b"\n".join(content.split(b"\n", count)[:count])

    return rewritten(source, f"-first-{count}.csv", head)


def workbook(source: Path) -> Path:
    def write(path: Path) -> None:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [["source", "target"], *csv.reader(source.read_text().splitlines())]:
            sheet.append(row)
        book.save(path)

    return harness.cached_input(source.stem + ".xlsx", write)


def seconds_of(work: Callable[[], object]) -> float:
    return harness.timed(work)[0]


def edge_lists() -> None:
    path = text_id_list(1)
    spaced = rewritten(path, ".ncol", lambda content: content.replace(b",", b" "))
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
    rows = openpyxl.load_workbook(path, read_only=True).active.iter_rows(min_row=2, values_only=True)
    return networkx.Graph(list(rows))


def native_and_webassembly(probe: str, *files: Path, **settings: object) -> list[str]:
    native, wasm = (harness.probe(probe, *files, wasm=wasm, **settings)["seconds"] for wasm in (False, True))
    return [harness.duration(native), f"{harness.duration(wasm)} ({harness.ratio(wasm, native)})"]


def front_ends(files: dict[str, Path]) -> None:
    """`files` has one of each format. What is written is the network of the CSV file."""
    harness.print_heading(
        "Every reader and writer, natively and in WebAssembly (target 1.5x)",
        ["Format", "Reading", "In WebAssembly", "Writing", "In WebAssembly"],
    )
    for ending, path in files.items():
        writing = (
            ["", ""] if ending == ".xlsx" else native_and_webassembly("write", files[".csv"], ending=ending)
        )
        harness.print_row(ending, *native_and_webassembly("read", path), *writing)
    harness.print_row(".png of 200,000 lines", "", "", *native_and_webassembly("png"))


def other_formats() -> None:
    """Each format against the faster of igraph and networkx, where both read it."""
    peers: dict[str, tuple[str, Callable[[str], object]]] = {
        ".graphml": ("igraph", igraph.Graph.Read_GraphML),
        ".gml": ("igraph", igraph.Graph.Read_GML),
        ".net": ("igraph", igraph.Graph.Read_Pajek),
        ".gexf": ("networkx", networkx.read_gexf),
        ".json": (
            "networkx",
            lambda path: networkx.node_link_graph(json.loads(Path(path).read_text()), edges="edges"),
        ),
        ".mtx": (
            "igraph, SciPy",
            lambda path: igraph.Graph(numpy.column_stack(scipy.io.mmread(path).coords)),
        ),
        ".csv.gz": ("networkx", partial(networkx.read_edgelist, delimiter=",")),
        ".xlsx": ("networkx, openpyxl", networkx_from_workbook),
    }
    whole = text_id_list(1)
    columns = ["Format", "Edges", "Mesoscope", "Peer", "Its time", "Lead (target 2x)", "Growth from a tenth"]
    harness.print_heading("The other formats", columns)
    files = {".csv": first_rows(whole, 1_000_000)}
    for ending, (peer, read) in peers.items():
        count = 200_000 if ending == ".xlsx" else 1_000_000
        sources = [first_rows(whole, count), first_rows(whole, count // 10)]
        if ending == ".csv.gz":
            path, tenth = (rewritten(source, ending, gzip.compress) for source in sources)
        else:
            path, tenth = (
                workbook(source) if ending == ".xlsx" else converted(source, ending) for source in sources
            )
        ours = harness.probe("read", path)
        theirs = seconds_of(partial(read, str(path)))
        files[ending] = path
        harness.print_row(
            ending,
            f"{ours['edges']:,}",
            harness.duration(ours["seconds"]),
            peer,
            harness.duration(theirs),
            harness.ratio(theirs, ours["seconds"]),
            harness.ratio(ours["seconds"], harness.probe("read", tenth)["seconds"]),
        )
    front_ends(files | {".mesoscope": converted(whole, ".mesoscope")})


def networkx_facts(graph: Any) -> tuple[bool, float, dict[str, int]]:
    return graph.is_directed(), graph.size("weight"), dict(graph.nodes(data="group"))


def igraph_facts(graph: Any) -> tuple[bool, float, dict[str, int]]:
    weight = sum(graph.es["weight"]) if "weight" in graph.es.attributes() else graph.ecount()
    return graph.is_directed(), weight, dict(zip(graph.vs["id"], graph.vs["group"], strict=True))


def read_back() -> None:
    """Stops at the first file in which a peer finds other ids, groups, weights or directions than ours."""
    readers: list[tuple[str, Callable[[str], tuple[bool, float, dict[str, int]]]]] = [
        (".graphml", lambda path: networkx_facts(networkx.read_graphml(path))),
        (".graphml", lambda path: igraph_facts(igraph.Graph.Read_GraphML(path))),
        (".gexf", lambda path: networkx_facts(networkx.read_gexf(path))),
        (".gml", lambda path: networkx_facts(networkx.read_gml(path))),
        (
            ".graph.json",
            lambda path: networkx_facts(
                networkx.node_link_graph(json.loads(Path(path).read_text()), edges="edges")
            ),
        ),
    ]
    rows = "source,target,weight,date\n=1+1,<script>,0.5,2024-01-31\n"
    rows += '"明子 ""q""",%s,2,2024-02-01 09:30\n007,%s,1e-7,2024-03-01\n'
    awkward = harness.cached_input("awkward.csv", lambda path: path.write_text(rows))
    inputs: list[list[object]] = [
        [awkward],
        [SAMPLES / "classroom.edges.csv", "--directed"],
        [SAMPLES / "aucs.edges.csv"],
    ]
    inputs += [
        [SAMPLES / f"{name}.{part}.csv" for part in ("edges", "nodes")]
        for name in ("lesmis", "polbooks", "southern-women")
    ]
    for words in inputs:
        info = harness.json_from(harness.PROGRAM, "info", *words, "--json")
        for ending, read in readers:
            path = harness.INPUTS / f"read-back{ending}"
            result = harness.json_from(harness.PROGRAM, "run", "leiden", *words, "-o", path, "--json")
            directed, weight, groups = read(str(path))
            assert directed == info["directed"], (words, ending)
            assert abs(weight - info["total_weight"]) < 1e-9, (words, ending)
            assert groups == dict(zip(result["nodes"], result["groups"], strict=True)), (words, ending)
    print(f"\nnetworkx and igraph read back all {len(inputs) * len(readers)} files as they were written.")


def main(_data: Path) -> None:
    edge_lists()
    other_formats()
    read_back()
