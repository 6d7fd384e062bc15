"""Times reportgen beside a plain scikit-learn/Keras loop, with each stage's time and peak memory.

python -m benchmarks.speed [CASE ...]
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from scipy import ndimage
from sklearn.datasets import load_digits, make_blobs

SAMPLING_SECONDS = 0.1
# A few seconds of a neighbour's load would decide these cases' figure, so it is the median of several runs.
RUNS = dict.fromkeys(("same-work", "same-work-api", "tiny", "tiny-api"), 5)


def tall(rows: int, path: Path, columns: int = 20, classes: int = 8) -> None:
    values, group = make_blobs(rows, columns, centers=classes, cluster_std=3, random_state=1)
    pd.DataFrame(values.round(4)).add_prefix("x").assign(group=group).to_csv(path, index=False)


def mixed(path: Path) -> None:
    """100,000 rows of five measurements and five categories."""
    values, group = make_blobs(100_000, 10, centers=4, cluster_std=3, random_state=1)
    frame = pd.DataFrame(values.round(4)).add_prefix("x")
    for name in frame.columns[5:]:
        frame[name] = pd.qcut(frame[name], 4, labels=["north", "east", "south", "west"])
    frame.assign(group=group).to_csv(path, index=False)


def wide(path: Path) -> None:
    values, group = make_blobs(5000, 784, centers=10, cluster_std=30, random_state=1)
    np.savez(path, x=values, y=group)


def images(path: Path) -> None:
    """Digits enlarged to 28 x 28, each turned and shifted at random."""
    digits, random = load_digits(), np.random.default_rng(1)
    drawn = random.integers(len(digits.images), size=5000)
    enlarged = np.pad(ndimage.zoom(digits.images[drawn], (1, 2.5, 2.5), order=1), ((0, 0), (4, 4), (4, 4)))
    turned = (ndimage.rotate(each, random.normal(0, 10), reshape=False, order=1) for each in enlarged)
    moved = np.array([ndimage.shift(each, random.normal(size=2), order=1) for each in turned])
    np.savez(path, x=np.round(15 * moved).astype(np.uint8), y=digits.target[drawn])


def cli(arguments: str) -> list[str]:
    return ["-m", "reportgen", *arguments.split()]


def api(call: str) -> list[str]:
    return ["-c", f"import reportgen; reportgen.{call}"]


INPUTS: dict[str, Callable[[Path], None]] = {
    "10k.csv": partial(tall, 10_000),
    "100k.csv": partial(tall, 100_000),
    "1m.csv": partial(tall, 1_000_000),
    "200-columns.csv": partial(tall, 10_000, columns=200),
    "80-classes.csv": partial(tall, 10_000, classes=80),
    "mixed.csv": mixed,
    "wide.npz": wide,
    "images.npz": images,
}
# In this order: "cached" and those after it reuse what "pdf" leaves in the cache.
CASES = {
    "plain-loop": [str(Path(__file__).with_name("plain_loop.py"))],
    "same-work": cli("--methods case-study --repeats 1 --no-cache --out r.json"),
    "same-work-api": api("analyze(methods='case-study', repeats=1, no_cache=True)"),
    "pdf": cli("--out r.pdf"),
    "cached": cli("--title Again --out r.pdf"),
    "cached-html": cli("--out r.html"),
    "cached-xlsx": cli("--out r.xlsx"),
    "cached-docx": cli("--out r.docx"),
    "cached-pptx": cli("--out r.pptx"),
    "cached-lab": cli("--out r.ipynb"),
    "homework": cli("homework --students 60 --out homework"),
    "homework-600": cli("homework --students 600 --out homework-600"),
    "tiny": cli("--data iris --no-cache --out r.pdf"),
    "tiny-api": api("generate('iris', no_cache=True, out='r.pdf')"),
    **{
        name: cli(f"--data {name}.csv --label group --no-cache --out r.pdf")
        for name in ("10k", "100k", "1m", "200-columns", "80-classes")
    },
    "mixed": cli("--data mixed.csv --label group --mixed --no-cache --out r.pdf"),
    "inspect-1m": cli("inspect 1m.csv"),
    **{name: cli(f"--data {name}.npz --no-cache --out r.pdf") for name in ("wide", "images")},
}


def measure(arguments: list[str], folder: Path) -> dict[str, tuple[float, float]]:
    """Seconds and peak gigabytes, summed over all processes, for each stage that the run announces."""
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    starts, peaks = {"Reading": time.perf_counter()}, {"Reading": 0}
    run = psutil.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )

    def follow_stages() -> None:
        for line in run.stderr:
            if line.endswith(b"...\n"):
                starts[line[:-4].decode()] = time.perf_counter()

    threading.Thread(target=follow_stages, daemon=True).start()
    while run.poll() is None:
        with suppress(psutil.Error):
            memory = sum(process.memory_info().rss for process in (run, *run.children(recursive=True)))
            stage = list(starts)[-1]
            peaks[stage] = max(peaks.get(stage, 0), memory)
        time.sleep(SAMPLING_SECONDS)
    if run.returncode:
        raise SystemExit(f"{arguments} ended with status {run.returncode}")
    seconds = np.diff([*starts.values(), time.perf_counter()])
    return {stage: (each, peaks.get(stage, 0) / 2**30) for stage, each in zip(starts, seconds, strict=True)}


def _total(stages: dict[str, tuple[float, float]]) -> float:
    return sum(seconds for seconds, _ in stages.values())


def main(names: list[str]) -> None:
    print("| Case | Seconds | Times faster | Peak GB | Stages (seconds, peak GB) |\n|---|---|---|---|---|")
    plain = None
    with tempfile.TemporaryDirectory() as folder:
        for name in names or CASES:
            for file in (INPUTS.keys() & CASES[name]) - {path.name for path in Path(folder).iterdir()}:
                INPUTS[file](Path(folder, file))
            runs = sorted((measure(CASES[name], Path(folder)) for _ in range(RUNS.get(name, 1))), key=_total)
            stages = runs[len(runs) // 2]
            total, peak = _total(stages), max(each[1] for run in runs for each in run.values())
            spread = f" ({_total(runs[0]):.1f} to {_total(runs[-1]):.1f})" if runs[1:] else ""
            plain = total if name == "plain-loop" else plain
            parts = [
                f"{stage} {seconds:.1f}, {memory:.1f}"
                for stage, (seconds, memory) in stages.items()
                if memory
            ]
            ratio = f"{plain / total:.1f}" if plain else ""
            cells = name, f"{total:.1f}{spread}", ratio, f"{peak:.1f}", "; ".join(parts) if parts[1:] else ""
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
