"""Fresh draws of the generators in several shapes and sizes, to which nothing was tuned."""

from functools import cache
from pathlib import Path
from typing import Any

from . import harness

SMALL, LARGE, HUGE = 10_000, 100_000, 1_000_000  # Edges, points or tokens.
SIZES = (SMALL, LARGE, HUGE)
type Recipe = tuple[str, dict[str, object]]


def network_shapes(edges: int) -> dict[str, Recipe]:
    nodes, crowd = edges // 5, round((edges * 8) ** 0.5)
    sparse = {"nodes": nodes, "k": 5, "inside": 40 / nodes, "between": 2.5 / nodes, "shuffle": "true"}
    return {
        "sparse": ("sbm", sparse),
        "dense": ("sbm", {"nodes": crowd, "k": 4, "inside": 0.55, "between": 0.15}),
        "hubs": ("dcsbm", sparse | {"hub_ratio": 200, "exponent": 2.1}),
        "pieces": ("sbm", {"nodes": nodes, "k": nodes // 20, "inside": 0.5, "between": 0}),
        "many groups": ("lfr", {"nodes": edges // 10, "min_size": 20, "max_size": 100}),
    }


def shapes_for(method: Any, size: int) -> dict[str, Recipe]:
    if method["input"] == "points":
        return {
            "few groups": ("blobs", {"points": size, "k": 5}),
            "many groups": ("blobs", {"points": size, "k": 40, "dimensions": 8}),
        }
    if method["input"] == "sequence":
        return {
            "letters": ("markov-sbm", {"length": size, "alphabet": 30}),
            "words": ("markov-sbm", {"length": size, "alphabet": size // 100, "k": 10, "order": 1}),
        }
    if "layers" in method["question"]:
        return {"sparse": ("layered-sbm", {"nodes": size // 12})}
    if "time" in method["question"]:
        return {
            "sparse": ("dynamic-planted", {"nodes": size // 80, "mixing": 0.4}),
            "many steps": ("dynamic-planted", {"nodes": 125, "steps": size // 1000, "mixing": 0.4}),
            "slow edits": ("edited", {"nodes": size // 84}),
        }
    return network_shapes(size)


def first_shape(method: Any, size: int) -> Recipe:
    """The one that goes through every front end."""
    return next(iter(shapes_for(method, size).values()))


@cache
def project(model: str, flags: tuple[str, ...]) -> Path:
    path = harness.INPUTS / f"{model}{''.join(flags)}.mesoscope".replace("=", "-")
    harness.INPUTS.mkdir(parents=True, exist_ok=True)
    harness.json_from(harness.PROGRAM, "generate", model, *flags, "--seed=77", "-o", path, "--json")
    return path


def data_for(recipe: Recipe) -> Path:
    return project(recipe[0], tuple(harness.flags(recipe[1])))
