"""Rows and columns that stand for others are known by their numbers."""

import numpy as np
import pytest
from data.samples import column, counts, names, read, reasons, table

HEADER = ["firms", "staff", "openings"]


def numbers(rows, seed=0, top=900):
    return np.random.default_rng(seed).integers(20, top, (rows, 3))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("is_above", [True, False])
@pytest.mark.parametrize("statistic", [np.sum, np.mean])
@pytest.mark.parametrize("sizes", [(4, 4, 4), (2, 9, 3, 30)])
def test_uncaptioned_rows_beside_their_parts(sizes, statistic, is_above, seed, saved):
    parts, rows = numbers(sum(sizes), seed), []
    for at, block in enumerate(np.split(parts, np.cumsum(sizes)[:-1])):
        own = [[f"ward {at}-{place}", *row] for place, row in enumerate(block)]
        total = [f"zone {at}", *statistic(block, axis=0).round(1)]
        rows += [total, *own] if is_above else [*own, total]
    np.testing.assert_array_equal(read(saved([["place", *HEADER], *rows])).values, parts)


@pytest.mark.parametrize("statistic", [np.sum, np.mean])
def test_real_rows_padded_with_a_caption_stay(statistic, saved):
    parts, rows = numbers(16), []
    for province, block in zip("가나다라", parts.reshape(4, 4, 3), strict=True):
        rows += [
            [province, "소계", "소계", *statistic(block, axis=0).round()],
            [province, f"{province}시", "소계", *statistic(block[:2], axis=0).round()],
            *([province, f"{province}시", ward, *row] for ward, row in zip("동서", block, strict=False)),
            *([province, f"{province}{at}군", "소계", *block[at]] for at in (2, 3)),
        ]
    np.testing.assert_array_equal(read(saved([["도", "시군", "구", *HEADER], *rows])).values, parts)


def test_a_nation_by_sex_with_a_rate_and_a_province_of_one_city(saved):
    parts = numbers(14, top=90_000).reshape(7, 2, 3)
    places = [("Nation", parts), ("East", parts[:3]), *((f"e{at}", parts[[at]]) for at in range(3))]
    places += [("West", parts[3:6]), *((f"w{at}", parts[[at]]) for at in range(3, 6))]
    places += [("Isle", parts[6:]), ("Isle town", parts[6:])]
    rows = [
        [place, sex, *row, round(row[0] / row[1], 2)]
        for place, block in places
        for sex, row in zip(
            ("both", "men", "women"), (block.sum(axis=(0, 1)), *block.sum(axis=0)), strict=True
        )
    ]
    dataset = read(saved([["place", "sex", *HEADER, "rate"], *rows]))
    np.testing.assert_array_equal(dataset.values[:, :3], parts.reshape(-1, 3))


def test_sums_of_runs_longer_than_the_probe(saved):
    parts = numbers(9000)
    rows = [row for block in np.split(parts, 3) for row in (block.sum(axis=0), *block)]
    np.testing.assert_array_equal(read(saved([HEADER, *map(list, rows)])).values, parts)


def test_a_smooth_series_has_no_totals(saved):
    walk = 500 + np.random.default_rng(0).normal(size=(600, 6)).cumsum(axis=0)
    assert read(saved([list("abcdef"), *walk.round().tolist()])).rows == 600


def test_keep_totals(saved):
    parts = numbers(12)
    rows = [[*row, row.sum()] for row in (*parts, parts.sum(axis=0))]
    path = saved([[*HEADER, "all"], *rows])
    assert (read(path).values.shape, read(path, keep_totals=True).values.shape) == ((12, 3), (13, 4))


@pytest.mark.parametrize("caption", ["Points Possible", "Out of", "배점", ""])
def test_a_gradebook(caption, saved):
    marks = numbers(20, top=100)
    grades = [round(each, 2) for each in marks @ [0.2, 0.3, 0.5]]
    rows = table(
        who=[f"s{at}" for at in range(20)], **dict(zip("abc", marks.T, strict=True)), now=grades, final=grades
    )
    rows.insert(1, [caption, 100, 100, 100, "(read only)", "(read only)"])
    dataset = read(saved(rows))
    np.testing.assert_array_equal(dataset.values, marks)
    assert reasons(dataset) == {"who": "identifier", "now": "total", "final": "total"}


def test_blank_counts_are_zeros_where_the_total_says_so(saved):
    cases = np.random.default_rng(0).integers(0, 4, (30, 3)) + np.array([1, 0, 0])
    rows = [[count or "" for count in (*row, row.sum())] for row in cases]
    dataset = read(saved([[*HEADER, "total"], *rows]))
    np.testing.assert_array_equal(dataset.values, cases)
    assert set(counts(dataset)) == {"blank-zero"}
    assert 0 not in column(read(saved([HEADER, *(row[:3] for row in rows)])), "staff")


def test_columns_that_spell_out_the_label(saved):
    kinds = np.arange(30) % 3
    spelled = {f"is{at}": (kinds == at).astype(int) for at in range(3)}
    cells = {"x": numbers(30)[:, 0], "milk": spelled["is0"]}
    assert names(read(saved(table(**cells, kind=kinds)), label="kind")) == ["x", "milk"]
    assert names(read(saved(table(x=cells["x"], **spelled, n=kinds * 5, kind=kinds)), label="kind")) == ["x"]


def test_one_chance_sum_on_a_coarse_grid_stays(saved):
    rng = np.random.default_rng(0)
    values = np.column_stack([rng.random((150, 2)), rng.integers(1, 14, 150) / 27])
    values[70, 2] = 26 / 27
    values[71:73, 2] = 12 / 27, 14 / 27
    assert read(saved([HEADER, *values.tolist()])).rows == 150


def test_one_city_above_its_wards(saved):
    parts = numbers(60)[:, :2]
    rows = [*parts[:20], parts[20:23].sum(axis=0), *parts[20:]]
    np.testing.assert_array_equal(read(saved([HEADER[:2], *map(list, rows)])).values, parts)


def test_a_grand_total_sorted_among_its_parts(saved):
    parts = numbers(20)
    rows = [*parts[:7], parts.sum(axis=0), *parts[7:]]
    np.testing.assert_array_equal(read(saved([HEADER, *map(list, rows)])).values, parts)


@pytest.mark.parametrize(
    ("first", "is_dropped"),
    [
        (["Max points", 102, 100, 120], True),
        (["반영비율", "30%", "40%", "30%"], True),
        (["Weight", 0.3, 0.4, 0.3], True),
        (["Lightweight", 30, 40, 35], False),
    ],
)
def test_a_row_of_full_marks_or_weights(first, is_dropped, saved):
    rows = [[f"s{at}", *row] for at, row in enumerate(numbers(20, top=100))]
    assert read(saved([["who", *"abc"], first, *rows])).rows == 21 - is_dropped


def test_a_rank_and_the_score_of_a_group_with_one_assignment(saved):
    quiz, mid, final = numbers(30, top=100).T
    total = quiz + mid + final
    place = [1 + (total > each).sum() for each in total]
    dataset = read(saved(table(a=quiz, b=mid, c=final, total=total, quizzes=quiz * 10, place=place)))
    assert reasons(dataset) == {"total": "total", "quizzes": "total", "place": "total"}


@pytest.mark.parametrize("name", ["Minji", "최소영"])
def test_the_lowest_marks_under_a_name_that_starts_like_a_caption(name, saved):
    rows = [[f"s{at}", *row] for at, row in enumerate(numbers(20, top=100))]
    rows.append([name, *numbers(20, top=100).min(axis=0)])
    assert read(saved([["who", *"abc"], *rows])).rows == 21


def test_a_repeated_row_is_no_total(saved):
    rows = [[at * 37 % 101, *row] for at, row in enumerate(numbers(100, top=90_000))]
    rows[50:50] = [[7, *rows[50][1:]], [9, "", "", ""]]
    assert read(saved([["size", *HEADER], *rows])).rows == 102


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("groups", [10, 4000])
def test_uncaptioned_sums_of_small_counts(groups, seed, saved):
    blocks = numbers(4 * groups, seed, top=50).reshape(groups, 4, 3) - 19
    rows = [list(row) for block in blocks for row in (block.sum(axis=0), *block)]
    np.testing.assert_array_equal(read(saved([HEADER, *rows])).values, blocks.reshape(-1, 3))
