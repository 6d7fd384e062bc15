"""Numbers turned into the few kinds that wording may depend on."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

Order = Literal["higher", "lower", "same"]
Match = Literal["close", "substantial", "partial", "slight"]

T = TypeVar("T")

PRINTED_DECIMALS = 3
# A modularity under this tells no partition from another.
NEXT_TO_NOTHING = 0.01
# Above this, the Laplacian's second eigenvalue says that no cut of the graph is cheap.
LOOSE_EIGENVALUE = 0.25
CLOSE_ARI = 0.8
SUBSTANTIAL_ARI = 0.5
PARTIAL_ARI = 0.2
NOTABLE_ARI_GAP = 0.05


def printed(value: float) -> float:
    """A score as the reader sees it."""
    return round(value, PRINTED_DECIMALS)


def order(value: float, other: float) -> Order:
    """How `value` stands to `other` as the reader sees them: two that print alike are the same."""
    value, other = printed(value), printed(other)
    return "same" if value == other else "higher" if value > other else "lower"


def highest(items: Sequence[T], score: Callable[[T], float]) -> list[T]:
    """Every item whose score prints as the highest, so that none of them is called the only one."""
    top = max(map(score, items), default=0)
    return [item for item in items if order(score(item), top) == "same"]


def match(ari: float) -> Match:
    """How far two partitions agree."""
    ari = printed(ari)
    if ari >= CLOSE_ARI:
        return "close"
    return "substantial" if ari >= SUBSTANTIAL_ARI else "partial" if ari >= PARTIAL_ARI else "slight"


def follows_classes(found: Match | None) -> bool:
    """Whether a partition that matches the true classes so far may be said to follow them."""
    return found in ("close", "substantial")


def is_notable(ari_gap: float) -> bool:
    """Whether a difference in ARI is worth a remark."""
    return ari_gap >= NOTABLE_ARI_GAP


def notable_order(value: float, other: float) -> Order:
    """Like `order`, but two scores are the same unless their gap is worth a remark."""
    return order(value, other) if is_notable(abs(value - other)) else "same"
