"""The answer's tasks: clean the rows, make the candidates, choose, and gather the evidence."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.arrays import NOISE, Ints
from reportgen.methods.internal import nearest_known
from reportgen.methods.method import Method
from reportgen.methods.mixture import SCREENED_ROWS, Model
from reportgen.methods.scaling import Preparation
from reportgen.methods.structure import Structure, assess_structure
from reportgen.study.answer import bics, evidence
from reportgen.study.answer.answer import Answer, Grouping, KRow, Outliers
from reportgen.study.answer.choice import Choice, choose
from reportgen.study.answer.cleaning import Cleaned, Prepared, clean, nearest_cleaned, prepare
from reportgen.study.answer.pool import Offer, by_size, make_offers
from reportgen.study.answer.simple import simple_rule, size_share
from reportgen.study.outcomes import Result
from reportgen.study.ranking import rank, recommend
from reportgen.study.sample import ROWS_PER_LOOKUP, Sample
from reportgen.tasks.graph import SCIKIT_LEARN, Task
from reportgen.tasks.runner import Runner

TEXTBOOK_METHODS = ("kmeans", "ward", "spectral", "gmm")
PREPARATIONS: tuple[Preparation, ...] = ("standard", "minmax", "unskewed")
MIXED_PREPARATIONS: tuple[Preparation, ...] = ("standard", "gower", "famd", "unskewed")
TABULATED_K = 10


class AnswerPlan:
    """Only the methods that the user asked for take part, and only the scaling if one was."""

    def __init__(self, sample: Sample, methods: Sequence[Method]) -> None:
        self.sample = sample
        dataset, ids = sample.dataset, {method.id for method in methods}
        self.is_table = dataset.image_shape is None
        self.cleaned = Task(clean, dataset.with_gaps(sample.rows), sample.columns, self.is_table)
        preparations = MIXED_PREPARATIONS if sample.columns.has_categories else PREPARATIONS
        if sample.recipe.scale:
            preparations = (sample.recipe.scale,)
        judged = preparations[0] if self.is_table else sample.scales["common"]
        self.structure = Task(_assess, self.cleaned, self.space(judged), cost=1)
        textbook = tuple(method for method in TEXTBOOK_METHODS if method in ids)
        # Mixtures start from K-means and Ward, so those share a task.
        shares = [
            tuple(each for each in textbook if (each == "spectral") == alone) for alone in (False, True)
        ]
        jobs = [(preparation, share) for preparation in preparations for share in shares if share]
        if "pam" in ids and "gower" in preparations:
            jobs.append(("gower", ("pam",)))
        if jobs and "single" in ids:
            jobs.append((preparations[0], ("single",)))
        pools = [Task(make_offers, self.space(way), share, sample.problem.ks, cost=1) for way, share in jobs]
        self.pooled_preparations = tuple(dict.fromkeys(way for way, _ in jobs))
        spaces = [self.space(preparation) for preparation in preparations]
        self.choice = Task(choose, self.cleaned, spaces, pools, cost=0.5) if pools and self.is_table else None

    @property
    def tasks(self) -> list[Task[object]]:
        """What can start before any method has finished."""
        return [self.structure, *([self.choice] if self.choice else [])]

    def space(self, preparation: Preparation) -> Task[Prepared]:
        """The cleaned rows under one preparation."""
        return Task(prepare, self.cleaned, preparation)

    def _mixtures(self, choice: Choice, results: Sequence[Result], rows: int, ks: range) -> Task[list[Model]]:
        """A search with more starts and shapes than the pool's.

        It is the contest's if that had the very same points. On many rows, no other is worth its time.
        """
        preparation = choice.chosen.preparation
        search = next((it.mixtures for it in results if (it.id, it.scale) == ("gmm", preparation)), None)
        has_every_value = self.sample.dataset.gaps is None and rows == len(self.sample.rows)
        known = search.models if search and has_every_value else ()
        is_searched = choice.best_bics and rows <= SCREENED_ROWS
        space, seed = self.space(preparation), self.sample.recipe.seed
        return Task(bics.mixtures, space, known, ks if is_searched else range(0), seed, cost=1)

    def finish(self, runner: Runner, results: Sequence[Result], nearest_fitted: Ints) -> Answer | None:
        """None only if no method found two clusters."""
        choice = runner.value(self.choice) if self.choice else None
        summary = Task(_summary, self.cleaned)
        runner.run("Answering", [summary])
        kept, outlying = runner.value(summary)
        choice = choice or _from_contest(results, kept, self.sample)
        if choice is None:
            return None
        offer, ks, is_own = choice.chosen, self.sample.problem.ks, choice.basis != "contest"
        space = self.space(offer.preparation)
        fitted = self.sample.rows[kept]
        others = np.setdiff1d(np.arange(self.sample.dataset.rows), fitted, assume_unique=True)
        lookups = [
            Task(
                nearest_cleaned,
                self.cleaned,
                space,
                self.sample.dataset.with_gaps(others[at : at + ROWS_PER_LOOKUP]),
            )
            for at in range(0, len(others) * self.is_table, ROWS_PER_LOOKUP)
        ]
        # The table goes a little past the answer, and starts at 2 even if the user gave K.
        shown = range(2, max(min(ks[-1], max(TABULATED_K, offer.k + 2)), offer.k) + 1)
        table = Task(evidence.index_table, space, shown, offer, cost=1)
        stability = Task(evidence.stability, space, offer, cost=1)
        mixtures = self._mixtures(choice, results, len(kept), shown)
        by_row = Task(evidence.row_evidence, space, offer.labels)
        logged = Task(_logged, space)
        rule = Task(simple_rule, self.cleaned, offer.labels, toolkit=SCIKIT_LEARN)
        size = Task(size_share, self.cleaned)
        runner.run(
            "Answering",
            [
                *lookups,
                by_row,
                *([logged, rule, size] if self.is_table else []),
                *([table, stability, mixtures] if is_own else []),
            ],
        )

        nearest = nearest_fitted.copy()
        if self.is_table:
            nearest[fitted] = np.arange(len(fitted))
            nearest[others] = np.concatenate([others[:0], *map(runner.value, lookups)])
        labels = by_size(offer.labels[nearest])
        order = offer.labels[nearest][np.unique(labels, return_index=True)[1]]
        rows, indices = runner.value(by_row), runner.value(table) if is_own else []
        lowest = bics.lowest_bics(choice, runner.value(mixtures) if is_own else [], len(kept))
        lowest_bics = {k: bic for k, (bic, _) in lowest.items()}
        picks = evidence.textbook_picks(indices, lowest_bics)
        # The gap keeps rising unless groups are round, and an index at the table's end has picked nothing.
        picked = [k for index, k in picks.items() if index != "gap" and k < indices[-1].k]
        # The other indices pick some K even in noise.
        is_noise = not choice.pays and picks.get("gap") == 1
        alternatives = choice.alternatives([] if is_noise else picked)
        return Answer(
            method=offer.method,
            k=offer.k,
            labels=labels,
            preparation=offer.preparation,
            alternatives=tuple(
                Grouping(
                    each.method,
                    each.k,
                    by_size(each.labels[nearest]),
                    each.preparation,
                    has_borders=each in choice.bordered,
                )
                for each in alternatives
            ),
            basis=choice.basis,
            candidates=choice.candidates,
            pooled_methods=choice.methods,
            pooled_preparations=self.pooled_preparations,
            pays=choice.pays,
            is_categorical=choice.is_categorical,
            covariance=offer.covariance,
            by_k=tuple(KRow(row, lowest_bics.get(row.k), choice.best_scores.get(row.k)) for row in indices),
            picks=picks,
            bic_covariance=lowest[picks["bic"]][1] if "bic" in picks else None,
            stability=runner.value(stability)[order] if is_own else None,
            certainty=rows.certainty[nearest],
            outliers=Outliers(tuple(np.delete(self.sample.rows, kept).tolist()), outlying),
            logged=runner.value(logged) if self.is_table else (),
            rule=tuple(
                replace(leaf, cluster=order.tolist().index(leaf.cluster))
                for leaf in (runner.value(rule) if self.is_table else ())
            ),
            size_share=runner.value(size) if self.is_table else None,
            fitted=fitted,
            silhouettes=rows.silhouettes,
        )


def _assess(cleaned: Cleaned, common: Prepared) -> Structure:
    return assess_structure(common.points, cleaned.columns.categories)


def _summary(cleaned: Cleaned) -> tuple[Ints, tuple[int, ...]]:
    """What the study needs of the cleaning. Being cached, it holds no values."""
    return cleaned.rows, cleaned.outlying


def _logged(prepared: Prepared) -> tuple[int, ...]:
    bend = prepared.scaler.bend
    return tuple(np.flatnonzero(~np.isnan(bend.log_shift)).tolist()) if bend else ()


def _from_contest(results: Sequence[Result], kept: Ints, sample: Sample) -> Choice | None:
    """For images, or where no textbook method was asked for: the method with the highest modularity."""
    places = rank(results, "modularity")
    if not places:
        return None
    result = recommend(results) or places[0].leader
    labels = result.fit.labels.copy()
    if (noise := labels == NOISE).any():
        points = sample.space(sample.scales["common"]).value.points
        labels[noise] = labels[~noise][nearest_known(points[noise], points[~noise])]
    offer = Offer(result.id, result.scale, by_size(labels[kept]))
    return Choice(offer, [], {}, "contest", len(places), {}, {}) if offer.k > 1 else None
