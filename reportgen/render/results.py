"""The results file, format 1: strict JSON, free of timings, paths and identifiers."""

import json
from dataclasses import asdict, fields
from typing import Any

import numpy as np

from reportgen.findings.data import fingerprint
from reportgen.methods.density import Density
from reportgen.methods.linkage import Tree
from reportgen.methods.mixture import MixtureSearch
from reportgen.methods.networks import Refinement, Training
from reportgen.methods.projection import Projection
from reportgen.render.provenance import versions
from reportgen.study import records
from reportgen.study.outcomes import Outcome, Result
from reportgen.study.records import Record
from reportgen.study.study import Study

FORMAT = 1

# Of what a method learnt, the parts that describe no single row.
_PUBLISHED: dict[type, tuple[str, ...]] = {
    Density: ("radius", "core_points"),
    MixtureSearch: ("reduced_to",),
    Tree: ("cophenetic",),
    Projection: ("variance_shares",),
    Training: ("hidden", "best_epoch", "training_loss", "validation_loss"),
    Refinement: tuple(field.name for field in fields(Refinement) if field.name != "start"),
}


def results_document(study: Study) -> Record:
    dataset, settings, sensitivity = study.dataset, study.settings, study.sensitivity
    return {
        "format": FORMAT,
        "versions": versions(),
        "settings": {
            "k": [study.ks[0], study.ks[-1]],
            "seed": settings.seed,
            "scale": settings.scale,
            "rank_by": study.criterion,
            "repeats": settings.repeats,
        },
        "data": {
            "name": dataset.name,
            "fingerprint": fingerprint(dataset),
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
    # Compact: indented, a million labels would each take a line.
    text = json.dumps(document, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain)
    return f"{text}\n".encode()


def _plain(value: np.ndarray | np.generic) -> Any:
    return value.tolist()


def _method(study: Study, outcome: Outcome) -> Record:
    record = records.method_record(study, outcome)
    if not isinstance(outcome, Result):
        return record | {"labels": None}
    learnt = outcome.fit.space_detail, outcome.fit.detail
    record |= {
        "sizes": outcome.sizes,
        "sweep": records.sweep_records(outcome),
        "mixtures": records.mixture_records(outcome),
        "seeds": records.rerun_records(outcome),
        "details": {name: getattr(each, name) for each in learnt for name in _PUBLISHED.get(type(each), ())},
    }
    # Beside the labels, which are in file order, a cross-tab would tell each person's class.
    if (label := study.dataset.label) and outcome in study.detailed and not study.dataset.private:
        table = study.counts_by_class(outcome.fit.labels)
        record |= {"crosstab": table.counts, "class_split": records.split_records(table, label.levels)}
    return record | {"labels": study.labels(outcome.id)}
