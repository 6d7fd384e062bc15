"""What holds of any table."""

import numpy as np
import pytest
from data.samples import names, read, table
from data.writers import WRITERS, frame_of
from hypothesis import given, settings
from hypothesis import strategies as st

SEEDS = st.integers(0, 2**32)
LIKE_TOTALS = ["ALL", "Average", "SD", "Max", "Mean", "Sum", "전체", "평균", "계", "소계", "Total", "최고"]


def measurements(seed, rows, columns):
    random = np.random.default_rng(seed)
    values = random.normal(60, 15, (columns, rows)) * 10.0 ** random.integers(-1, 3, (columns, 1))
    return {f"x{at}": each.round(random.integers(0, 3)).tolist() for at, each in enumerate(values)}


@pytest.mark.parametrize("way", WRITERS)
@settings(max_examples=8)
@given(
    seed=SEEDS,
    rows=st.integers(12, 40),
    columns=st.integers(1, 6),
    levels=st.lists(
        st.sampled_from(["가 반", "a,b", "it's", "north", "x;y", "<b>"]), min_size=2, max_size=3, unique=True
    ),
)
def test_any_table_reads_back_the_same(way, tmp_path, seed, rows, columns, levels):
    numbers, kinds = measurements(seed, rows, columns), [levels[at % len(levels)] for at in range(rows)]
    dataset = read(WRITERS[way](table(kind=kinds, **numbers), tmp_path), label="kind")
    assert dict(zip(names(dataset), dataset.values.T.tolist(), strict=True)) == numbers
    assert [dataset.label.levels[code] for code in dataset.label.codes] == kinds


@given(seed=SEEDS, rows=st.integers(12, 60), name=st.sampled_from(LIKE_TOTALS), turn=st.integers(0, 2))
def test_renaming_a_class_keeps_every_row(seed, rows, name, turn):
    kinds = [[name, "b", "c"][(at + turn) % 3] for at in range(rows)]
    assert read(frame_of(table(kind=kinds, **measurements(seed, rows, 3)))).rows == rows


@given(seed=SEEDS, name=st.sampled_from(LIKE_TOTALS), row=st.integers(0, 19))
def test_renaming_a_place_keeps_every_row(seed, name, row):
    # At either end, a caption that can mean nothing else does make a total.
    row = min(max(row, 1), 18) if name in ("전체", "평균", "계", "소계", "Total") else row
    places = [name if at == row else f"place {at}" for at in range(20)]
    assert read(frame_of(table(place=places, **measurements(seed, 20, 3)))).rows == 20


@given(seed=SEEDS, rows=st.integers(10, 400), columns=st.integers(1, 12), top=st.sampled_from([2, 5, 10, 30]))
def test_small_numbers_that_add_up_by_chance_stay(seed, rows, columns, top):
    values = np.random.default_rng(seed).integers(0, top, (columns, rows))
    assert (
        read(
            frame_of(
                table(size=np.sin(range(rows)).round(2), **{f"q{at}": each for at, each in enumerate(values)})
            )
        ).rows
        == rows
    )


@settings(max_examples=4)
@given(seed=SEEDS)
def test_the_size_changes_no_decision(seed, tmp_path):
    readings = []
    for rows in (30, 30_000):
        cells = table(
            serial=[f"{at:06}" for at in range(rows)],
            dose=["0.10", "0.25", "1.50"] * (rows // 3),
            pay=[f"{1000 + 37 * (at**2 % 101):,}" for at in range(rows)],
            **measurements(seed, rows, 2),
        )
        dataset = read(WRITERS["csv"]([*cells, ["Total", "", 1, 2, 3]], tmp_path), label="dose")
        assert (dataset.rows, dataset.identifiers["serial"][-1]) == (rows, f"{rows - 1:06}")
        readings.append((names(dataset), dataset.label.levels, dataset.excluded, dataset.notes))
    assert readings[0] == readings[1]
    assert readings[0][1] == ("0.10", "0.25", "1.50")
