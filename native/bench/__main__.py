"""`./run bench DATA [SUITE]...` runs the suites, which are the suite_*.py files here."""

import argparse
import importlib
import os
from pathlib import Path

# The peers read these when they are imported.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ[variable] = "1"

suites = sorted(file.stem.removeprefix("suite_") for file in Path(__file__).parent.glob("suite_*.py"))
parser = argparse.ArgumentParser(prog="./run bench")
parser.add_argument("data", type=Path, help="the folder whose bench/ holds NAME.edges.csv.gz files")
parser.add_argument("suite", nargs="*", help=f"any of {', '.join(suites)}; default: all")
arguments = parser.parse_args()
for suite in arguments.suite or suites:
    importlib.import_module(f"bench.suite_{suite}").main(arguments.data)
