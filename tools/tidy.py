"""Runs clang-tidy on the given sources, skipping those that passed with the same text and headers."""

import fcntl
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE_FOLDERS = [Path("core"), Path("web"), Path("tests"), Path(".")]
PASSED = Path(os.environ["MESOSCOPE_CACHE"]) / "tidy"
TRIPLE = subprocess.check_output(["clang", "-dumpmachine"], text=True).strip()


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


@functools.cache
def project_flags() -> list[str]:
    """Every include folder and macro of the build, since sources compiled as one have no entry each."""
    flags: dict[str, None] = {}
    for entry in json.loads(Path("build/native/compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags |= dict.fromkeys(word for word in words if word.startswith(("-I", "-isystem", "-D")))
    return ["-std=c++20", "-Wall", "-Wextra", "-Wshadow", "-Wno-missing-field-initializers", *flags]


def flags_for(source: Path) -> list[str]:
    if "#include <emscripten/" in source.read_text():
        root = Path(os.environ["EM_CACHE"]) / "sysroot"
        target = [
            "--target=wasm32-unknown-emscripten",
            "-pthread",  # Without threads, every static variable in a header is reported.
            f"-isystem{root}/include/c++/v1",
            f"-isystem{root}/include/compat",
        ]
    else:
        tools = Path(os.environ["MESOSCOPE_CACHE"]) / "tools"
        root = next(tools.glob("*/sysroot"), Path("/"))
        target = [f"--gcc-toolchain={tools}", f"--target={TRIPLE}", f"-idirafter{tools}/include"]
    return [f"--sysroot={root}", *target, *project_flags()]


def passes(source: Path) -> bool:
    stamp = PASSED / fingerprint(source)
    if stamp.exists():
        return True
    command = ["clang-tidy", "--quiet", str(source), "--", *flags_for(source)]
    outcome = subprocess.run(command, capture_output=True, text=True, check=False)
    if outcome.returncode != 0:
        print(outcome.stdout or outcome.stderr, flush=True)
        return False
    stamp.touch()
    return True


if __name__ == "__main__":
    PASSED.mkdir(parents=True, exist_ok=True)
    with (PASSED / "lock").open("w") as lock, ThreadPoolExecutor(os.cpu_count()) as pool:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Clones share the stamps, so the second to come has less to do.
        sys.exit(0 if all(list(pool.map(passes, map(Path, sys.argv[1:])))) else 1)
