"""Runs the fuzz targets one after another. Start it as `./run fuzz [SECONDS] [TARGET]...`."""

import argparse
import gzip
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

DATA = Path("tests/data")
BUILD = Path("build/fuzz")


def examples(*endings: str) -> list[bytes]:
    return [file.read_bytes() for file in sorted((DATA / "inputs").iterdir()) if file.suffix in endings]


def literals() -> list[bytes]:
    """The small files that the tests spell out, which between them reach most of each parser."""
    source = "".join(file.read_text() for file in sorted(Path("tests/io").glob("*_test.cpp")))
    raw = [text.encode() for text in re.findall(r'R"\((.*?)\)"', source, re.DOTALL)]
    plain = re.findall(r'"((?:[^"\\\n]|\\[nrt"])+)"', source)
    return raw + [text.encode().decode("unicode_escape").encode("latin-1") for text in plain]


def workbook_parts() -> list[bytes]:
    with zipfile.ZipFile(DATA / "workbooks/clubs.xlsx") as book:
        names = ["workbook.xml", "_rels/workbook.xml.rels", "styles.xml", "sharedStrings.xml"]
        parts = [book.read(f"xl/{name}") for name in names]
        parts[1] = re.sub(rb"sheet\d", b"sheet1", parts[1])
        return [b"\1".join([*parts, book.read(f"xl/worksheets/sheet{number}.xml")]) for number in (2, 3)]


def seeds() -> dict[str, list[list[bytes]]]:
    """For each target, the files that each of its readers starts from, in the order of targets.cpp."""
    small = literals()
    tables = examples(".csv", ".tsv", ".txt") + [text for text in small if b"\n" in text]
    projects = [file.read_bytes().partition(b"\n")[2] for file in sorted((DATA / "projects").iterdir())]
    return {
        "tables": [
            tables,
            [b"a b\nb c\n\1" + table for table in tables],
            [text + b"\t1,234\0011.5" for text in small if len(text) < 40],
        ],
        "packed": [
            workbook_parts(),
            [(DATA / "workbooks/clubs.xlsx").read_bytes(), gzip.compress(tables[0])],
        ],
        "lists": [
            examples(".gml") + [text for text in small if re.search(rb"graph ?\[", text)],
            examples(".net") + [text for text in small if text.startswith(b"*")],
            examples(".mtx") + [text for text in small if text.startswith(b"%%")],
        ],
        "trees": [
            examples(".graphml") + [text for text in small if b"graphml" in text],
            examples(".gexf") + [text for text in small if b"<gexf" in text],
            examples(".json") + [text for text in small if text.startswith((b"{", b"//"))],
        ],
        "project": [[gzip.decompress(project) for project in projects]],
    }


def write_dictionary() -> Path:
    """The words that the readers look for."""
    source = "".join(file.read_text() for file in sorted(Path("core/io").glob("*.cpp")))
    quoted = [text for text in re.findall(r'"([\w *%/<>#.-]+)"', source) if not text.endswith("pp")]
    words = {word for text in quoted if text == text.lower() or " " not in text for word in text.split()}
    path = BUILD / "words.txt"
    path.write_text("".join(f'"{word}"\n' for word in sorted(words) if word.isascii()))
    return path


def survives(target: str, readers: list[list[bytes]], seconds: int) -> bool:
    corpus = BUILD / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for reader, contents in enumerate(readers):
        for number, content in enumerate(contents):
            (corpus / f"seed-{reader}-{number}").write_bytes(bytes([reader]) + content)
    options = [f"-max_total_time={seconds}", "-timeout=60", "-rss_limit_mb=3000", "-max_len=16384"]
    options += [f"-dict={write_dictionary()}", f"-artifact_prefix={BUILD}/{target}-"]
    log = BUILD / f"{target}.log"
    with log.open("w") as output:
        command = [str(BUILD / "mesoscope-fuzz"), *options, str(corpus)]
        status = subprocess.call(command, stderr=output, env={**os.environ, "MESOSCOPE_FUZZ_TARGET": target})
    last = log.read_text(errors="replace").splitlines()[-1]
    print(f"{target}: {last if status == 0 else f'FAILED, see {log}'}", flush=True)
    return status == 0


if __name__ == "__main__":
    targets = seeds()
    parser = argparse.ArgumentParser(prog="./run fuzz")
    parser.add_argument("seconds", type=int, nargs="?", default=600, help="for each target; default: 600")
    parser.add_argument("target", nargs="*", choices=list(targets), help="default: all")
    arguments = parser.parse_args()
    outcomes = [survives(name, targets[name], arguments.seconds) for name in arguments.target or targets]
    sys.exit(0 if all(outcomes) else 1)
