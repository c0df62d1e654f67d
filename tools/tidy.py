"""Runs clang-tidy on the given sources, skipping those that passed with the same text and headers."""

import functools
import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE_FOLDERS = [Path("core"), Path("web"), Path("tests"), Path(".")]
PASSED = Path(os.environ["MESOSCOPE_CACHE"]) / "tidy"


@functools.cache
def included_by(file: Path) -> list[Path]:
    names = re.findall(r'#include "([^"]+)"', file.read_text())
    candidates = (folder / name for name in names for folder in [file.parent, *INCLUDE_FOLDERS])
    return [candidate.resolve() for candidate in candidates if candidate.is_file()]


def fingerprint(source: Path) -> str:
    files = [source]
    for file in files:
        files.extend(header for header in included_by(file) if header not in files)
    digest = hashlib.sha256()
    for file in [Path(".clang-tidy"), Path("environment.yml"), *files]:
        digest.update(file.read_bytes())
    return digest.hexdigest()


def passes(source: Path) -> bool:
    stamp = PASSED / fingerprint(source)
    if stamp.exists():
        return True
    command = [
        "clang-tidy",
        "--quiet",
        "-p",
        "build/native",
        str(source),
    ]
    outcome = subprocess.run(command, capture_output=True, text=True, check=False)
    if outcome.returncode != 0:
        print(outcome.stdout or outcome.stderr, flush=True)
        return False
    stamp.touch()
    return True


if __name__ == "__main__":
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(0 if all(list(pool.map(passes, map(Path, sys.argv[1:])))) else 1)
