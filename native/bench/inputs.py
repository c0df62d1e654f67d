"""Files in every format and of any size, made once from the shapes."""

import csv
import gzip
import random
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import openpyxl

from . import harness
from .shapes import data_for, first_shape, network_shapes


def converted(source: Path, ending: str, *words: object) -> Path:
    return harness.cached_input(
        source.stem + ending, lambda path: harness.command_cost("convert", source, "-o", path, *words)
    )


def rewritten(source: Path, ending: str, change: Callable[[bytes], bytes]) -> Path:
    return harness.cached_input(
        source.stem + ending, lambda path: path.write_bytes(change(source.read_bytes()))
    )


def rows_of(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text().splitlines()))[1:]


def network(size: int, shape: str = "sparse") -> Path:
    return data_for(network_shapes(size)[shape])


def other_data(size: int, kind: str) -> Path:
    """`kind` is points, sequence or time."""
    return data_for(first_shape({"input": kind, "question": kind}, size))


def ties(size: int) -> Path:
    """The sparse network as people keep it: ids such as user_3f2a9c1, weights, and rows in no order."""

    def write(path: Path) -> None:
        draw = random.Random(size)
        ids: dict[str, str] = defaultdict(lambda: f"user_{draw.getrandbits(36):09x}")
        rows = rows_of(converted(network(size), ".edges.csv"))
        draw.shuffle(rows)
        lines = (f"{ids[source]},{ids[target]},{draw.uniform(1, 9):.2f}\n" for source, target in rows)
        path.write_text("source,target,weight\n" + "".join(lines))

    return harness.cached_input(f"ties-{size}.csv", write)


def zipped(size: int) -> Path:
    return rewritten(ties(size), ".csv.gz", gzip.compress)


def workbook(size: int) -> Path:
    def write(path: Path) -> None:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(["source", "target", "weight"])
        for source, target, weight in rows_of(ties(size)):
            sheet.append([source, target, float(weight)])
        book.save(path)

    return harness.cached_input(f"ties-{size}.xlsx", write)


def neighbour_lists(size: int) -> Path:
    def write(path: Path) -> None:
        neighbours = defaultdict(list)
        for source, target, _ in rows_of(ties(size)):
            neighbours[source].append(target)
        path.write_text("".join(" ".join([node, *row]) + "\n" for node, row in neighbours.items()))

    return harness.cached_input(f"ties-{size}.lists.txt", write)


def running_text(size: int) -> Path:
    """The words of the sample novel, drawn afresh."""

    def write(path: Path) -> None:
        words = (harness.SAMPLES / "persuasion.txt").read_text().split()
        draw = random.Random(size)
        path.write_text("".join(" ".join(draw.choices(words, k=10)) + "\n" for _ in range(size // 10)))

    return harness.cached_input(f"words-{size}.txt", write)


def with_run(source: Path, *words: object, laid_out: bool = True) -> Path:
    """A project with the run that the words ask for."""
    return harness.cached_input(
        f"{source.stem}-{words[0]}{'-laid-out' * laid_out}.mesoscope",
        lambda path: harness.command_cost(
            "run", words[0], source, *words[1:], "-o", path, "--layout" if laid_out else "--no-layout"
        ),
    )


def finished_work(size: int, laid_out: bool = True) -> Path:
    """The ties with groups, an embedding and figures."""
    return with_run(ties(size), "ase", "--k=5", laid_out=laid_out)
