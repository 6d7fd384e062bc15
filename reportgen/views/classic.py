"""The chapter on K-means, the linkages and their like."""

from dataclasses import dataclass
from typing import Literal

from reportgen.findings.classic import ClassicFindings
from reportgen.findings.collect import Findings
from reportgen.plots.values import Panel, Series
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication
from reportgen.views.families import FamilyView, members
from reportgen.views.numbers import Number, external, fixed

_MIN_LEAVES = 30

Criterion = Literal["silhouette", "given", "second-difference", "chord"]


@dataclass(frozen=True)
class ChoiceRow:
    """One K of one method, and the criteria that choose it."""

    result: Result
    criteria: list[Criterion]
    cells: list[Number]
    is_first: bool
    steepens: bool
    """It was picked as an elbow, though the curve falls faster after it than before."""


@dataclass(frozen=True)
class ElbowView:
    """The elbows of the first method."""

    result: Result
    by_second_difference: int
    by_chord: int
    is_clear: bool
    is_doubtful: bool
    """The curve is nearly straight, or bends so little that the two rules differ."""
    steepens: bool
    chord_steepens: bool
    """The second difference's pick, and the chord's, is no elbow."""
    ari: float | None
    """At the second-difference elbow."""


@dataclass(frozen=True)
class ClassicView(FamilyView):
    """The choice of K, and the trees."""

    found: ClassicFindings | None
    at_edge: list[Result]
    curves: list[Panel]
    choices: list[ChoiceRow]
    elbow: ElbowView | None
    silhouette_flatters: bool
    most_faithful: list[Result]
    lopsided: list[Result]
    """Those of the most faithful trees that put nearly all rows in one cluster."""
    undrawn: list[Result]
    scaled_otherwise: list[Result]
    leaves: int = 0
    """How many branches of the first tree are drawn."""


def classic_view(study: Publication, found: Findings) -> ClassicView | None:
    """None if no member ran."""
    results, details = members(study, found, "classic")
    classic = found.classic
    if classic is None:
        return (
            ClassicView(results, details, None, [], [], [], None, False, [], [], [], []) if results else None
        )
    wss, silhouettes = [], []
    # The curves of a lopsided partition, or in other units, would flatten all the others.
    alike = [result for result in classic.results if result.scale == classic.results[0].scale]
    drawn = [result for result in alike if "degenerate" not in result.warnings] or alike
    for result in drawn:
        trials, chosen = result.fit.trials, [result.fit.chosen.candidate.k]
        wss.append(Series([trial.wss for trial in trials], study.ks, result.id))
        silhouettes.append(Series([trial.silhouette for trial in trials], study.ks, result.id, chosen))
    most_faithful = [grown.result for grown in classic.most_faithful_trees]
    return ClassicView(
        results,
        details,
        found=classic,
        at_edge=[result for result in classic.results if "k-at-edge" in result.warnings],
        curves=[Panel(wss), Panel(silhouettes)],
        choices=[row for result in classic.results for row in _choices(result, classic, len(study.ks) > 1)],
        elbow=_elbow(classic, study.ks),
        silhouette_flatters=any(isolation.silhouette_flatters for isolation in classic.isolations),
        most_faithful=most_faithful,
        lopsided=[result for result in most_faithful if "degenerate" in result.warnings],
        undrawn=[result for result in classic.results if result not in drawn],
        scaled_otherwise=[result for result in classic.results if result not in alike],
        leaves=_leaves(len(study.fitted_rows), classic.trees[0].result.k) if classic.trees else 0,
    )


def _leaves(rows: int, k: int) -> int:
    """Half as many again as there are clusters. Where that would hide only a few rows, all."""
    leaves = max(_MIN_LEAVES, k * 3 // 2)
    return rows if rows < leaves * 3 // 2 else leaves


def _choices(result: Result, classic: ClassicFindings, is_searched: bool) -> list[ChoiceRow]:
    picks: dict[int, list[Criterion]] = {result.fit.chosen_at: ["silhouette" if is_searched else "given"]}
    if elbow := classic.elbows.get(result.id):
        picks.setdefault(elbow.by_second_difference, []).append("second-difference")
        picks.setdefault(elbow.by_chord, []).append("chord")
    rows: list[ChoiceRow] = []
    for at, criteria in picks.items():
        trial = result.fit.trials[at]
        cells = [fixed(trial.candidate.k, 0), fixed(trial.silhouette, 3), fixed(trial.wss, 1)]
        cells += external(result.trial_agreements[at])
        steepens = elbow is not None and at in elbow.false_picks
        rows.append(ChoiceRow(result, criteria, cells, not rows, steepens))
    return rows


def _elbow(classic: ClassicFindings, ks: range) -> ElbowView | None:
    first = classic.results[0]
    if not (elbow := classic.elbows.get(first.id)):
        return None
    agreement = first.trial_agreements[elbow.by_second_difference]
    ari = agreement.ari if agreement else None
    is_doubtful = elbow.is_straight or not (elbow.is_clear or elbow.rules_agree)
    by_rules = ks[elbow.by_second_difference], ks[elbow.by_chord]
    chord_steepens = elbow.by_chord in elbow.false_picks
    return ElbowView(first, *by_rules, elbow.is_clear, is_doubtful, elbow.steepens, chord_steepens, ari)
