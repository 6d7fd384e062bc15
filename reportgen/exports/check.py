"""What has changed since an earlier results file, beyond what another processor would explain."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

from reportgen.errors import InputError
from reportgen.exports.results import FORMAT, results_document
from reportgen.methods.catalogue import METHODS
from reportgen.study.publication import publish
from reportgen.study.records import Record
from reportgen.study.study import Study

SCORES = ("ari", "nmi", "purity", "silhouette")
SCORE_TOLERANCE = 0.005
SUMS = ("wss", "aic", "bic")
SUM_TOLERANCE = 0.001
# Long gradient descents magnify a difference in the last bit, and end in a nearby result.
DRIFTING = frozenset(each.id for each in METHODS if each.space.is_random or each.clusterer.drifts)
DRIFT_SCORE_TOLERANCE = 0.08
DRIFT_K_TOLERANCE = 2


def read_results(path: Path) -> Record:
    """Raises InputError unless this is a results file that this version can compare."""
    try:
        document: Record = json.loads(path.read_bytes())
        if document["format"] != FORMAT:
            raise InputError(f"--check: {path} has format {document['format']}; this version reads {FORMAT}")
        changes(document, document)
    except OSError as error:
        raise InputError(f"--check: cannot read {path}: {error.strerror}") from error
    except (json.JSONDecodeError, UnicodeError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"--check: {path} is not a reportgen results file") from error
    return document


def changes_since(earlier: Record, study: Study) -> list[str]:
    """What has changed from a results file to this study."""
    return changes(earlier, results_document(publish(study)))


def changes(old: Record, new: Record) -> list[str]:
    """One line for each difference that matters."""
    before, after = ({method["id"]: method for method in each["methods"]} for each in (old, new))
    lines = [
        f"data {key}: {old['data'][key]} -> {new['data'].get(key)}"
        for key in ("rows", "label", "fingerprint")
        if key in old["data"] and old["data"][key] != new["data"].get(key)
    ]
    if old["structure"] != new["structure"]:
        lines.append(f"structure: {old['structure']} -> {new['structure']}")
    # Files from before the answer existed have none to compare.
    if (was := old.get("answer")) and (now := new.get("answer")) and was["k"] != now["k"]:
        drifts = {was["method"], now["method"]} & DRIFTING
        if abs(was["k"] - now["k"]) > DRIFT_K_TOLERANCE or not drifts:
            lines.append(f"answer: k {was['k']} -> {now['k']}")
    for method_id in before | after:
        lines += _method_changes(method_id, before.get(method_id, {}), after.get(method_id, {}))
    criterion = new.get("settings", {}).get("rank_by", "ari")
    if len(old["top"]) != len(new["top"]) or not all(
        _may_swap(was, now, after, criterion) for was, now in zip(old["top"], new["top"], strict=True)
    ):
        lines.append(f"top: {', '.join(old['top'])} -> {', '.join(new['top'])}")
    if not _may_swap(old["recommended"], new["recommended"], after, "modularity"):
        lines.append(f"recommended: {old['recommended']} -> {new['recommended']}")
    return lines


def _method_changes(method_id: str, old: Record, new: Record) -> Iterator[str]:
    was, now = old.get("status", "absent"), new.get("status", "absent")
    if was != now:
        yield f"{method_id}: {was} -> {now}"
        return
    drifts = method_id in DRIFTING
    limits = {"k": (0.0, DRIFT_K_TOLERANCE if drifts else 0.0)}
    limits |= dict.fromkeys(SCORES, (0.0, DRIFT_SCORE_TOLERANCE if drifts else SCORE_TOLERANCE))
    # Sums move with every row that changes hands, and a learnt space has no fixed scale.
    limits |= {} if drifts else dict.fromkeys(SUMS, (SUM_TOLERANCE, 1e-9))
    for key, (relative, absolute) in limits.items():
        first, second = old.get(key), new.get(key)
        if first is None or second is None:
            is_same = first is second
        else:
            is_same = math.isclose(first, second, rel_tol=relative, abs_tol=absolute)
        if not is_same:
            yield f"{method_id}: {key} {_shown(first)} -> {_shown(second)}"


def _may_swap(was: str | None, now: str | None, methods: dict[str, Record], criterion: str) -> bool:
    """Whether drift alone could have put one method in the other's place."""
    if was == now:
        return True
    first, second = (methods.get(each or "", {}).get(criterion) for each in (was, now))
    if first is None or second is None or not {was, now} & DRIFTING:
        return False
    return bool(abs(first - second) <= DRIFT_SCORE_TOLERANCE)


def _shown(value: float | None) -> str:
    return "none" if value is None else f"{value:.6g}"
