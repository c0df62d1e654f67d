"""What the suites share: inputs, our own timings, the peers' timings and the tables."""

import gzip
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"
INPUTS = BUILD / "bench"
SAMPLES = HERE.parent.parent / "assets/samples"
PROGRAM = BUILD / "native/mesoscope"


def cached_input(name: str, write: Callable[[Path], object]) -> Path:
    path = INPUTS / name
    if not path.exists():
        INPUTS.mkdir(parents=True, exist_ok=True)
        partial = path.with_name("partial-" + name)
        write(partial)
        partial.rename(path)
    return path


def real_networks(data: Path) -> dict[str, Path]:
    """Edge lists with a header and the nodes 0 to n - 1, smallest first."""
    networks = {}
    for packed in sorted((data / "bench").glob("*.edges.csv.gz"), key=lambda path: path.stat().st_size):
        content = gzip.decompress(packed.read_bytes())
        name = packed.name.removesuffix(".edges.csv.gz")
        networks[name] = cached_input(f"{name}.csv", lambda path, content=content: path.write_bytes(content))  # type: ignore[misc]
    return networks


def lfr_network(nodes: int = 100_000) -> Path:
    """About ten edges a node at mixing 0.4, from NetworKit's generator so that it owes nothing to ours."""

    def write(path: Path) -> None:
        import networkit

        networkit.setSeed(1, False)
        generator = networkit.generators.LFRGenerator(nodes)
        generator.generatePowerlawDegreeSequence(20, 200, -2)
        generator.generatePowerlawCommunitySizeSequence(50, 1000, -1)
        generator.setMu(0.4)
        rows = (f"{source},{target}\n" for source, target in generator.generate().iterEdges())
        path.write_text("source,target\n" + "".join(rows))

    return cached_input(f"lfr-{nodes}.csv", write)


def flags(settings: Mapping[str, object]) -> list[str]:
    return [f"--{key.replace('_', '-')}={value}" for key, value in settings.items()]


def generated(model: str, **settings: object) -> Path:
    """Data from one of our own generators. Its true groups stand beside it, in NAME.nodes.csv."""
    path = INPUTS / f"{model}{''.join(flags(settings))}.csv".replace("=", "-")
    INPUTS.mkdir(parents=True, exist_ok=True)
    json_from(PROGRAM, "generate", model, *flags(settings), "-o", path, "--json")
    return path


def answer(method: str, *words: object, **settings: object) -> Any:
    """The JSON of a run on the command line, on one thread."""
    return json_from(PROGRAM, "run", method, *words, *flags(settings), "--threads=1", "--json")


def read_edges(path: Path) -> list[tuple[int, int]]:
    rows = (line.split(",") for line in path.read_text().splitlines()[1:])
    return [(int(row[0]), int(row[1])) for row in rows]


def json_from(*command: object) -> Any:
    return json.loads(
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE).stdout
    )


def probe(name: str, *files: Path, wasm: bool = False, **settings: object) -> dict[str, float]:
    """Runs a probe of mesoscope-bench (see probe.hpp), natively or as WebAssembly under Node."""
    program = ["node", BUILD / "web/mesoscope-bench.cjs"] if wasm else [BUILD / "native/mesoscope-bench"]
    return dict(
        json_from(*program, name, *files, *(f"{key}={value}" for key, value in settings.items()))["scores"]
    )


def package_timings(calls: Sequence[object]) -> Any:
    """Those of some calls of the npm package, all in one new process. package.ts says what a call is."""
    return json_from("node", HERE / "package.ts", json.dumps(calls, default=str))


def command_cost(*arguments: object, cores: int = 2) -> tuple[float, float]:
    """The seconds by the clock that the command line takes, and the most megabytes that it holds."""
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    command = ["time", "--format=%M", "taskset", "--cpu-list", allowed, PROGRAM, *arguments]
    start = time.perf_counter()
    outcome = subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True)
    return time.perf_counter() - start, int(outcome.stderr.split()[-1]) / 1024


def timed[Outcome](work: Callable[[], Outcome], repeats: int = 1) -> tuple[float, list[Outcome]]:
    """The median processor time of a peer's work in seconds, and what each repeat returned."""
    times, outcomes = [], []
    for _ in range(repeats):
        start = time.process_time()
        outcomes.append(work())
        times.append(time.process_time() - start)
    return statistics.median(times), outcomes


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def durations(seconds: Sequence[float]) -> str:
    return ", ".join(map(duration, seconds))


def ratio(slower: float, faster: float) -> str:
    return f"{slower / faster:,.{1 if slower < 100 * faster else 0}f}x"


def print_heading(title: str, columns: Sequence[str]) -> None:
    """Starts a Markdown table."""
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
