"""Checks that includes inside core/ point down the layers and never run in a circle."""

import graphlib
import re
import sys
from pathlib import Path

LAYERS = [
    {"base", "graph", "linalg"},
    {"cluster", "score", "figure", "method"},
    {"spectral", "modularity", "blockmodel", "dynamic", "links", "latent", "generate", "layout", "io"},
    {"catalogue", "lesson"},
]
LAYER_OF = {folder: number for number, folders in enumerate(LAYERS) for folder in folders}


def find_faults(files: list[Path]) -> list[str]:
    faults = []
    uses: dict[str, set[str]] = {}
    for file in files:
        if len(file.parts) == 2:  # The umbrella header stands above every layer.
            continue
        folder = file.parts[1]
        for used in set(re.findall(r'#include "(\w+)/', file.read_text())) - {folder}:
            uses.setdefault(folder, set()).add(used)
            if LAYER_OF.get(used, len(LAYERS)) > LAYER_OF[folder]:
                faults.append(f"{file}: {folder} may not include {used}, which stands above it")
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        faults.append("includes run in a circle: " + " <- ".join(error.args[1]))
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults([Path(name) for name in sys.argv[1:]])) or None)
