"""The closing chapter: what the run showed, and which method suits which need."""

from collections import Counter
from dataclasses import dataclass

from reportgen.findings.collect import Findings
from reportgen.findings.comparison import Standing, Swing
from reportgen.findings.grades import follows_classes, is_notable, match
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication
from reportgen.study.ranking import is_sound

_MOST = 2 / 3
_NEEDS = {
    "round": ("kmeans",),
    "nested": ("ward", "complete", "average", "centroid"),
    "chains": ("single",),
    "probabilities": ("gmm",),
    "categories": ("pam", "famd-kmeans"),
    "noise": ("dbscan", "hdbscan"),
    "correlated": tuple(f"pca{dims}-{then}" for dims in (2, 10, 20) for then in ("kmeans", "gmm")),
    "nonlinear": ("ae-kmeans", "ae-gmm", "dec"),
    "curved": ("spectral",),
    "mapped": ("tsne-ward",),
    "outlines": ("edge-tsne",),
}


@dataclass(frozen=True)
class ConclusionView:
    """A field is None where the run has nothing to say on it."""

    ends: tuple[Standing, Standing] | None
    """With labels and rivals: the places with the highest and the lowest score."""
    ends_differ: bool
    k_range: tuple[int, int] | None
    """The fewest and the most clusters among the sound results, if they differ."""
    usual_k: tuple[int, int, int] | None
    """A K that most sound results have, how many do, and how many are sound."""
    modal_k: tuple[int, int] | None
    """Failing that, a K that more of them have than any other, and how many do."""
    leaves_some_out: bool
    """Not every result is sound."""
    rescalings: int
    upsets: int
    """Without labels: the other scalings tried, and those that leave little of a method's partition."""
    swing: Swing | None
    """If the seed alone moves a method's rank."""
    advice: list[tuple[str, list[Result]]]
    """Each need, and the methods for it that were run."""


def conclusion_view(study: Publication, found: Findings) -> ConclusionView:
    """A method that is listed under no need gets no advice."""
    standings, swing = found.comparison.standings, found.comparison.swing
    by_score = sorted(standings, key=lambda standing: -standing.score)
    ends = (by_score[0], by_score[-1]) if study.data.label and standings[1:] else None
    chosen = Counter(result.k for place in study.places for result in place.results if is_sound(result))
    usual = [
        (k, count, chosen.total()) for k, count in chosen.items() if count > max(1, _MOST * chosen.total())
    ]
    scalings = found.sensitivity.study.of("scaling") if found.sensitivity and not study.data.label else []
    rescaled = [each.score for each in scalings if not each.is_usual]
    modes = chosen.most_common(2)
    advice = [(need, [each for each in study.results if each.id in ids]) for need, ids in _NEEDS.items()]
    return ConclusionView(
        ends=ends,
        ends_differ=ends is not None and is_notable(ends[0].score - ends[1].score),
        k_range=(min(chosen), max(chosen)) if len(chosen) > 1 else None,
        usual_k=usual[0] if usual else None,
        modal_k=modes[0] if modes[1:] and modes[0][1] > modes[1][1] else None,
        leaves_some_out=chosen.total() < len(study.results),
        rescalings=len(rescaled),
        upsets=sum(not follows_classes(match(ari)) for ari in rescaled),
        swing=swing if swing and swing.best_rank != swing.worst_rank else None,
        advice=[(need, results) for need, results in advice if results],
    )
