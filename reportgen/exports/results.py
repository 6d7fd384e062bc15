"""The results file, format 1: strict JSON, free of timings, paths and identifiers."""

import json
from dataclasses import asdict, fields
from typing import Any

import numpy as np

from reportgen.provenance import versions
from reportgen.study import records
from reportgen.study.answer.answer import Answer, Grouping
from reportgen.study.outcomes import Outcome, Result
from reportgen.study.publication import Publication
from reportgen.study.records import Record

FORMAT = 1


def results_document(study: Publication) -> Record:
    """Everything that the results file holds."""
    dataset, recipe, sensitivity = study.data, study.recipe, study.sensitivity
    return {
        "format": FORMAT,
        "versions": versions(),
        "settings": {
            "k": [study.ks[0], study.ks[-1]],
            "seed": recipe.seed,
            "scale": recipe.scale,
            "rank_by": study.criterion,
            "repeats": recipe.repeats,
        },
        "data": {
            "name": dataset.name,
            "fingerprint": dataset.fingerprint,
            "rows": dataset.rows,
            "fitted_rows": len(study.fitted_rows),
            "label": dataset.label and dataset.label.name,
            "classes": dataset.label and dataset.label.levels,
            "image_shape": dataset.image_shape,
            "features": [
                {key: getattr(feature, key) for key in ("name", "mean", "std", "filled", "weight")}
                for feature in dataset.features
            ],
            "excluded": [asdict(column) for column in dataset.excluded],
            "notes": [asdict(note) for note in dataset.notes],
        },
        "structure": study.structure,
        "structure_evidence": asdict(study.evidence),
        "recommended": study.recommended,
        "answer": study.answer and _answer(study.answer),
        "top": study.top,
        "methods": [_method(study, outcome) for outcome in study.outcomes],
        "sensitivity": sensitivity
        and {
            "k": sensitivity.k,
            "variations": [records.variation_record(each) for each in sensitivity.variations],
            "starts": [asdict(each) for each in sensitivity.starts],
        },
    }


def encode_results(document: Record) -> bytes:
    """The file's bytes."""
    # Compact: indented, a million labels would each take a line.
    text = json.dumps(document, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain)
    return f"{text}\n".encode()


def _plain(value: np.ndarray | np.generic) -> Any:
    return value.tolist()


def _answer(answer: Answer) -> Record:
    return _grouping(answer) | {
        "alternatives": list(map(_grouping, answer.alternatives)),
        "covariance": answer.covariance,
        "sizes": np.bincount(answer.labels),
        "stability": answer.stability,
        "certainty": answer.certainty.round(2),
        "outliers": len(answer.outliers.rows),
        "by_k": records.k_records(answer),
    }


def _grouping(grouping: Grouping) -> Record:
    return {field.name: getattr(grouping, field.name) for field in fields(Grouping)}


def _method(study: Publication, outcome: Outcome) -> Record:
    record = records.method_record(study, outcome)
    if not isinstance(outcome, Result):
        return record | {"labels": None}
    learnt = outcome.fit.space_detail, outcome.fit.detail
    record |= {
        "sizes": outcome.sizes,
        "sweep": records.sweep_records(outcome),
        "mixtures": records.mixture_records(outcome),
        "seeds": records.rerun_records(outcome),
        "details": {name: getattr(each, name) for each in learnt if each for name in each.published},
    }
    # Beside the labels, which are in file order, a cross-tab would tell each person's class.
    if (label := study.data.label) and outcome in study.detailed and not study.data.hides_identifiers:
        table = study.counts_by_class(outcome.fit.labels)
        record |= {"crosstab": table.counts, "class_split": records.split_records(table, label.levels)}
    return record | {"labels": study.labels(outcome.id)}
