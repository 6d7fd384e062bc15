"""The scores at every K, and what is needed to make the report again."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from reportgen import provenance
from reportgen.methods.method import Skip
from reportgen.methods.neighbours import NeighbourMap
from reportgen.methods.networks import Training
from reportgen.settings import Edition, listed
from reportgen.study.outcomes import Result, Skipped
from reportgen.study.publication import Publication
from reportgen.views.layout import Cell, blocks
from reportgen.views.numbers import fixed

Measure = Literal["silhouette", "ari", "wss", "bic"]


@dataclass(frozen=True)
class SweepBlock:
    """As many methods as fit across the page, with a row for each K."""

    results: list[Result]
    rows: list[list[Cell]]


@dataclass(frozen=True)
class SweepView:
    """One measure at every K."""

    measure: Measure
    blocks: list[SweepBlock]

    @property
    def has_blanks(self) -> bool:
        """Whether some method has no value at some K."""
        blank = fixed(None, 0)
        return any(
            cell in (blank, (blank, "")) for block in self.blocks for row in block.rows for cell in row
        )


@dataclass(frozen=True)
class ReproductionView:
    """The conditions of the run."""

    today: date
    versions: dict[str, str]
    command: str
    depends_on_machine: bool
    takes_k: bool
    last_seed: int | None
    skips: list[tuple[Skip, list[Skipped]]]
    """Of the methods that were asked for by name, or that another machine would have run."""


def sweep_views(study: Publication) -> list[SweepView]:
    """None at all if K was given."""
    searched = [result for result in study.results if len(result.fit.trials) > 1 and len(study.ks) > 1]
    # The methods that each measure suits, and how many of its numbers fit across the page.
    measures: dict[Measure, tuple[list[Result], int]] = {
        "silhouette": (searched, 10),
        "ari": (searched if study.classes else [], 10),
        "wss": ([result for result in searched if result.method.family == "classic"], 7),
        "bic": ([result for result in searched if result.mixtures], 7),
    }
    views = []
    for measure, (results, across) in measures.items():
        tables = [
            SweepBlock(
                list(block), [[fixed(k, 0), *(_cell(each, k, measure) for each in block)] for k in study.ks]
            )
            for block in blocks(results, across)
        ]
        if tables:
            views.append(SweepView(measure, tables))
    return views


def reproduction_view(study: Publication, edition: Edition) -> ReproductionView:
    """It names no folder of the user's machine."""
    recipe, fits = study.recipe, [result.fit for result in study.results]
    skips: dict[Skip, list[Skipped]] = {}
    named = {str(name).lower() for name in listed(recipe.methods)}
    for skipped in study.skipped:
        if skipped.method.id in named or skipped.skip.reason == "no-keras":
            skips.setdefault(skipped.skip, []).append(skipped)
    has_networks = any(fit.find(Training) for fit in fits)
    return ReproductionView(
        today=provenance.report_date(),
        versions={
            name: at
            for name, at in provenance.versions().items()
            if has_networks or name not in ("keras", "jax")
        },
        command=provenance.rebuild_command(study, edition),
        depends_on_machine=has_networks or any(fit.find(NeighbourMap) for fit in fits),
        takes_k=any(result.method.rule != "itself" for result in study.results),
        last_seed=recipe.seed + recipe.repeats - 1 if study.sensitivity else None,
        skips=list(skips.items()),
    )


def _cell(result: Result, k: int, measure: Measure) -> Cell:
    trial, agreement = result.at(k)
    if trial is None:
        return fixed(None, 0)
    texts = {
        "silhouette": fixed(trial.silhouette, 3),
        "ari": fixed(agreement.ari if agreement else None, 3),
        "wss": fixed(trial.wss, 1),
        "bic": fixed(trial.candidate.criterion, 1),
    }
    return texts[measure], "chosen" if trial is result.fit.chosen else ""
