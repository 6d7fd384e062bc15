"""The study's tables as plain records, for the results file, the workbook and the DataFrames alike."""

from dataclasses import asdict, fields
from typing import Any

from reportgen.methods.method import Trial
from reportgen.study.answer.answer import Answer
from reportgen.study.contest import Contest
from reportgen.study.external import Agreement
from reportgen.study.outcomes import Outcome, Result, Scores, Skipped
from reportgen.study.sensitivity import Variation
from reportgen.study.tables import TOP_COUNTS, Crosstab

Record = dict[str, Any]

_RESULT_KEYS = (
    *("rank", "k", "ari", "nmi", "purity", "accuracy", "silhouette", "common_silhouette", "modularity"),
    *("wss", "aic", "bic", "covariance", "noise_share", "scale"),
)


def method_record(study: Contest, outcome: Outcome) -> Record:
    """The same keys whatever the status, with None for what does not apply."""
    record: Record = {
        "id": outcome.method.id,
        "status": outcome.status,
        **dict.fromkeys(_RESULT_KEYS),
        "warnings": [],
    }
    if not isinstance(outcome, Result):
        return record | {
            "reason": outcome.skip.reason if isinstance(outcome, Skipped) else outcome.failure.kind
        }
    if outcome.mixtures:
        model = outcome.mixtures.by_bic.model
        record |= {"aic": model.aic, "bic": model.bic, "covariance": model.covariance}
    return record | {
        "rank": study.rank_of(outcome),
        "k": outcome.k,
        **scores_record(outcome.scores),
        "silhouette": outcome.fit.chosen.silhouette,
        "wss": outcome.fit.chosen.wss,
        "noise_share": outcome.noise_share,
        "scale": outcome.scale,
        "warnings": list(outcome.warnings),
        "reason": None,
    }


def scores_record(scores: Scores) -> Record:
    """The scores that compare across methods."""
    return _agreement(scores.agreement) | {
        "common_silhouette": scores.common_silhouette,
        "modularity": scores.modularity,
    }


def sweep_records(result: Result) -> list[Record]:
    """One for each K tried."""

    def record(trial: Trial, agreement: Agreement | None) -> Record:
        offer = trial.candidate
        internal = {
            "k": offer.k,
            "covariance": offer.covariance,
            "silhouette": trial.silhouette,
            "wss": trial.wss,
        }
        return internal | {"criterion": offer.criterion} | _agreement(agreement)

    return list(map(record, result.fit.trials, result.trial_agreements))


def rerun_records(result: Result) -> list[Record]:
    """One for each further seed."""
    return [{"seed": seed, **scores_record(scores)} for seed, scores in result.reruns.items()]


def mixture_records(result: Result) -> list[Record]:
    """One for each mixture fitted."""
    return [asdict(model) for model in result.mixtures.models] if result.mixtures else []


def variation_record(variation: Variation) -> Record:
    """One fit of the sensitivity study."""
    return {
        "factor": variation.factor,
        "value": variation.value,
        "id": variation.method_id,
        **_agreement(variation.agreement),
        "similarity": variation.similarity,
        "largest_share": variation.largest_share,
    }


def k_records(answer: Answer) -> list[Record]:
    """One for each K of the answer's table."""
    return [asdict(row.indices) | {"bic": row.bic, "score": row.score} for row in answer.by_k]


def purity_records(table: Crosstab, levels: tuple[str, ...]) -> list[Record]:
    """One for each cluster."""
    return [
        {
            "cluster": row.cluster,
            "size": row.size,
            "majority": levels[row.majority],
            "majority_count": row.majority_count,
            "purity": row.purity,
        }
        for row in table.compositions
    ]


def split_records(table: Crosstab, levels: tuple[str, ...]) -> list[Record]:
    """One for each class."""
    return [
        {
            "class": levels[split.level],
            "size": split.size,
            "clusters_to_cover_80": split.to_cover,
            "clusters_with_10": split.holding,
            **{f"top{top}_share": share for top, share in zip(TOP_COUNTS, split.top_shares, strict=True)},
            "largest_clusters": [cluster for cluster, _ in split.largest],
        }
        for split in table.splits
    ]


def _agreement(agreement: Agreement | None) -> Record:
    return {field.name: getattr(agreement, field.name, None) for field in fields(Agreement)}
