"""Every layout and every kind of picture, through each front end."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import harness, inputs
from .chores import SCRATCH, Chore, command_cost, print_chores
from .shapes import HUGE, LARGE, network_shapes

LAY_OUT = ("convert", "--layout", "-o", SCRATCH / "nodes.csv")
DRAW = ("convert", "--figures", SCRATCH, "-o", SCRATCH / "a.scores.csv")


def finished(size: int) -> list[Path]:
    return [inputs.finished_work(size)]


def layouts() -> list[Chore]:
    def in_page(item: str, kind: str) -> Chore:
        return Chore(
            item, finished, clicks=[("button", "Look"), ("menuitem", item)], probe=("arrange", {"kind": kind})
        )

    def elsewhere(name: str, files: Callable[[int], Path]) -> Chore:
        return Chore(name, lambda size: [files(size)], LAY_OUT, {"options": {"layout": True}})

    return [
        elsewhere("The default, with groups", partial(inputs.finished_work, laid_out=False)),
        elsewhere("The default, without", inputs.ties),
        elsewhere("The default, of points", partial(inputs.other_data, kind="points")),
        in_page("Forces, with groups apart", "apart"),
        in_page("Forces alone", "forces"),
        in_page("By group", "groups"),
        in_page("By the run's embedding", "embedding"),
    ]


def pictures() -> list[Chore]:
    def exported(name: str, item: str, tab: str) -> Chore:
        return Chore(name, finished, clicks=[("tab", tab), ("button", "Export"), ("menuitem", item)])

    return [
        Chore("Every figure as SVG", finished, call={"options": {"figures": True}}, probe=("pictures", {})),
        Chore("Every figure as SVG and PNG", finished, DRAW, probe=("pictures", {"png": 1})),
        *(
            exported(f"{tab} as {ending}", f"Picture as {ending}", tab)
            for tab in ("Network", "Matrix", "Figures")
            for ending in ("SVG", "PNG")
        ),
        exported("Report", "Report of this run", "Network"),
        exported("The page with the work inside", "Save as page", "Network"),
    ]


def print_shapes() -> None:
    harness.print_heading(
        f"Command line, by shape: time at {HUGE:,} (and growth from {LARGE:,})",
        ["", "Layout", "Every figure"],
    )
    for shape in network_shapes(HUGE):
        cells = []
        for command in (LAY_OUT, DRAW):

            def files(size: int, shape: str = shape, laid_out: bool = command is DRAW) -> list[Path]:
                return [inputs.with_run(inputs.network(size, shape), "leiden", laid_out=laid_out)]

            large, huge = (command_cost(Chore(shape, files, command), size)[0] for size in (LARGE, HUGE))
            cells.append(f"{harness.duration(huge)} ({huge / large:.0f}x)")
        harness.print_row(shape, *cells)


def main(_: Path) -> None:
    print_chores("Layouts", layouts())
    print_chores("Pictures", pictures())
    print_shapes()
