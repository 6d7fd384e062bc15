"""One partition against the true classes, laid out to fit the page."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.study.tables import Composition, Crosstab
from reportgen.views.layout import Cell, blocks, heat, widest
from reportgen.views.numbers import fixed

_PAGE_CHARACTERS = 92
_CHARACTERS_BESIDE_NAMES = 74


@dataclass(frozen=True)
class CrosstabBlock:
    """Some clusters across the page, with the classes down it."""

    clusters: list[int]
    has_noise: bool
    rows: list[tuple[str, list[Cell]]]
    """Only the classes that occur in these clusters."""
    sizes: list[Cell]
    purities: list[Cell]


@dataclass(frozen=True)
class ClassTables:
    """The cross-tab, and its summaries by cluster and by class."""

    table: Crosstab
    by_cluster: list[tuple[int, list[Cell]]]
    """The cross-tab with the classes across, if their names fit there."""
    noise: list[Cell]
    blocks: list[CrosstabBlock]
    """Otherwise, this."""
    least_pure_first: list[Composition]
    has_short_names: bool
    has_room_for_bars: bool
    has_many_classes: bool


def class_tables(table: Crosstab, levels: Sequence[str], rows: int) -> ClassTables:
    """`rows` is the data's size, which bounds the width of a count."""
    digits, name_width = len(fixed(rows, 0)), widest(levels)
    by_cluster: list[tuple[int, list[Cell]]] = []
    noise: list[Cell] = []
    across = []
    if len(levels) * (max(name_width, digits) + 2) <= _PAGE_CHARACTERS:
        for line in table.compositions:
            counts = [_shaded(count, line) for count in table.counts[line.cluster]]
            by_cluster.append((line.cluster, [*counts, fixed(line.size, 0), fixed(line.purity, 3)]))
        if table.noise.any():
            noise = [fixed(count, 0) for count in (*table.noise, table.noise.sum(), None)]
    else:
        runs = blocks(table.compositions, _CHARACTERS_BESIDE_NAMES // (max(5, digits) + 2))
        across = [_block(table, levels, run, run is runs[-1] and bool(table.noise.any())) for run in runs]
    least_pure_first = sorted(table.compositions, key=lambda line: line.purity)
    return ClassTables(
        table,
        by_cluster,
        noise,
        across,
        least_pure_first,
        has_short_names=name_width < 6,
        has_room_for_bars=name_width < 12,
        has_many_classes=len(levels) > 22,
    )


def _block(
    table: Crosstab, levels: Sequence[str], lines: Sequence[Composition], has_noise: bool
) -> CrosstabBlock:
    clusters = [line.cluster for line in lines]
    rows = []
    for at, level in enumerate(levels):
        cells = [_shaded(table.counts[line.cluster, at], line) for line in lines]
        if table.counts[clusters, at].any() or (has_noise and table.noise[at]):
            rows.append((level, cells + [fixed(table.noise[at], 0)] * has_noise))
    sizes: list[Cell] = [
        fixed(size, 0) for size in [line.size for line in lines] + [table.noise.sum()] * has_noise
    ]
    purities: list[Cell] = [*(fixed(line.purity, 3) for line in lines), *[fixed(None, 0)] * has_noise]
    return CrosstabBlock(clusters, has_noise, rows, sizes, purities)


def _shaded(count: int, line: Composition) -> Cell:
    return fixed(count, 0), f"h{heat(count / line.size)}"
