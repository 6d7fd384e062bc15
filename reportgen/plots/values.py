"""The numbers that figures are drawn from. Views make them, and templates add the words."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.arrays import Floats, Ints


@dataclass(frozen=True)
class Series:
    """One line of a chart."""

    y: Sequence[float | None] | Floats
    x: Sequence[int] | None = None
    """1, 2, 3, ... if left out."""
    key: str = ""
    """What the line stands for; the legend looks its name up by this."""
    ringed: Sequence[int] = ()
    """The x values to draw a ring around."""


@dataclass(frozen=True)
class Panel:
    """One pair of axes."""

    series: Sequence[Series]
    level: float | None = None
    """The height of a horizontal line."""


@dataclass(frozen=True)
class Colouring:
    """A group for each point, and each group's name."""

    labels: Ints
    names: Sequence[str]
    looks: Sequence[int] = ()
    """For each group, the cluster whose colour it takes; its own number if left out."""

    def look_of(self, group: int) -> int:
        """The number of a group's colour and marker."""
        return self.looks[group] if self.looks else group


@dataclass(frozen=True)
class Bar:
    """A method's score, and its range over the seeds."""

    score: float
    text: str
    low: float
    high: float
    is_top: bool
