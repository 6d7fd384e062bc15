"""How long the methods search. With many rows, starts end more alike and an epoch holds more steps."""

from dataclasses import dataclass

MANY_ROWS = 2000


@dataclass(frozen=True)
class Effort:
    """The report quotes these."""

    kmeans_starts: int
    mixture_starts: int
    epochs: int
    dec_epochs: int


def effort_for(rows: int) -> Effort:
    """Up to MANY_ROWS, that of the case study."""
    if rows > MANY_ROWS:
        return Effort(kmeans_starts=5, mixture_starts=3, epochs=25, dec_epochs=30)
    return Effort(kmeans_starts=20, mixture_starts=10, epochs=50, dec_epochs=60)
