"""The answer, as the study holds it."""

from dataclasses import dataclass, field

from reportgen.arrays import Floats, Ints
from reportgen.methods.scaling import Preparation
from reportgen.study.answer.choice import Basis
from reportgen.study.answer.evidence import Index, Indices
from reportgen.study.answer.simple import Leaf


@dataclass(frozen=True, eq=False)
class Grouping:
    """A cluster for every kept row, the largest first. Its fields can also be read as in the results file."""

    method: str
    k: int
    labels: Ints
    preparation: Preparation
    has_borders: bool = field(default=False, kw_only=True)
    """Of an alternative: it is offered because gaps or valleys part its clusters."""

    def __getitem__(self, key: str) -> object:
        return vars(self)[key]


@dataclass(frozen=True)
class KRow:
    """All that is known of one number of clusters."""

    indices: Indices
    bic: float | None
    """Of the best mixture."""
    score: float | None
    """The highest mark of a candidate."""


@dataclass(frozen=True)
class Outliers:
    """The rows that were set aside while fitting, and assigned afterwards."""

    rows: tuple[int, ...]
    features: tuple[int, ...]
    """In which they lie far out."""


@dataclass(frozen=True, eq=False)
class Answer(Grouping):
    """The one grouping to defend, and the evidence for it."""

    alternatives: tuple[Grouping, ...]
    """A coarser level, a finer one, or both."""
    basis: Basis
    candidates: int
    pooled_methods: tuple[str, ...]
    pooled_preparations: tuple[Preparation, ...]
    """What made them."""
    pays: bool
    """Some candidate explains more than it costs to state."""
    is_categorical: bool
    """The candidates were scored as latent classes, and not as normal distributions."""
    covariance: str | None
    by_k: tuple[KRow, ...]
    picks: dict[Index, int]
    """The K that each textbook index would choose."""
    bic_covariance: str | None
    """That of the mixture which the BIC picks."""
    stability: Floats | None
    """For each cluster; None if the grouping was taken from the contest of methods."""
    certainty: Floats
    """For each kept row."""
    outliers: Outliers
    logged: tuple[int, ...]
    """The features whose logarithms were taken."""
    rule: tuple[Leaf, ...]
    size_share: float | None
    """The first component's share of the variance, if that component is only size."""
    fitted: Ints
    """The rows that it was fitted on."""
    modularity: float | None = field(default=None, kw_only=True)
    """On the score that ranks the methods, where it does so for want of labels."""
    silhouettes: Floats
    """Of those rows."""
