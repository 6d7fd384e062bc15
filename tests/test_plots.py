"""Figures, inspected through their artists."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from scipy.cluster import hierarchy
from support import page_of

from reportgen.plots import curves, groups, maps, pictures, scores, tree
from reportgen.plots.theme import BLUE, COLOURS, GREY, PALE, theme
from reportgen.plots.values import Bar, Colouring, Panel, Series

POINTS = np.array([[0.0, 0], [0, 1], [5, 5], [5, 6], [9, 0], [9, 1]])


@pytest.fixture(autouse=True)
def themed():
    with theme():
        yield


def texts(artists):
    return [artist.get_text() for artist in artists]


def test_a_series_has_one_look_and_one_name_in_every_panel():
    first, second = Series([3, 2, 1], [2, 3, 4], "a", ringed=[3]), Series([1, 2, 3], key="b")
    figure = curves.curves(
        [Panel([first, second]), Panel([second], 2.5)], "K", ["y", "z"], names={"a": "가", "b": "나"}
    )
    left, right = figure.axes
    assert [(axes.get_xlabel(), axes.get_ylabel()) for axes in figure.axes] == [("K", "y"), ("K", "z")]
    assert texts(figure.legends[0].get_texts()) == ["가", "나"]
    assert left.lines[1].get_xydata().tolist() == [[3, 2]]
    assert left.lines[2].get_color() == right.lines[0].get_color() == COLOURS[1]
    assert list(right.lines[1].get_ydata()) == [2.5, 2.5]


def test_a_map_names_each_group_and_greys_the_noise():
    colouring = Colouring(np.array([0, 0, 1, 1, -1, -1]), ["C0", "C1"])
    (axes,) = maps.maps(POINTS, [colouring], ["군집"], "x", "y").axes
    assert (axes.get_title(), texts(axes.texts)) == ("군집", ["C0", "C1"])
    assert [line.get_color() for line in axes.lines] == [GREY, *COLOURS[:2]]
    assert list(axes.get_xticks()) == []


def test_the_ranking_has_the_best_on_top_and_whiskers_only_for_ranges():
    bars = [Bar(0.9, "0.900", 0.8, 0.95, True), Bar(0.4, "0.400", 0.4, 0.4, False)]
    (axes,) = scores.ranking(bars, ["first", "second"], "ARI").axes
    assert (texts(axes.get_yticklabels()), axes.yaxis_inverted()) == (["first", "second"], True)
    assert [(bar.get_width(), to_hex(bar.get_facecolor())) for bar in axes.patches] == [
        (0.9, BLUE),
        (0.4, PALE),
    ]
    assert [list(line.get_xdata()) for line in axes.lines] == [[0.8, 0.95]]


def test_points_that_coincide_share_a_label():
    (axes,) = scores.score_against_score(
        [[(0.1, 0.1, 4), (0.5, 0.9, 1), (0.5, 0.9, 2), (0.5, 0.9, 3)]], ["x"], "y"
    ).axes
    assert sorted(texts(axes.texts)) == ["1-3", "4"]


def test_the_dendrogram_is_cut_between_the_kept_and_the_undone_merges():
    merges = hierarchy.linkage(POINTS, "ward")
    (axes,) = tree.dendrogram(merges, 3, 30, "x", "y", "cut").axes
    assert merges[2, 2] < axes.lines[-1].get_ydata()[0] < merges[3, 2]
    assert sum(line.get_color() == GREY for line in axes.lines) == 2
    assert axes.get_ylim()[0] == 0


def test_pictures_keep_their_captions_and_sharp_pixels():
    (axes,) = pictures.picture_grid([np.array([0.0, 16, 16, 0])] * 2, ["C0", "C1"], (2, 2), (0, 16)).axes
    assert (texts(axes.texts), axes.images[0].get_interpolation()) == (["C0", "C1"], "none")
    assert set(np.unique(axes.images[0].get_array())) == {0, 185, 255}


def test_the_name_of_an_arrow_lies_ahead_of_its_tip():
    points = np.random.default_rng(0).normal(size=(30, 2))
    arrows = [(f"arrow {at}", np.array([0.8, 0.04 * at])) for at in range(4)]
    (axes,) = groups.biplot(points, np.arange(30) % 2, [], arrows, "x", "y").axes
    offsets = [text.xyann for text in axes.texts if text.get_text()]
    assert [across > 0 for across, _ in offsets] == [True] * 4


def test_a_rows_shadow_on_an_arrow_of_the_biplot_follows_its_value(study_of):
    random = np.random.default_rng(0)
    # Nearly flat. In an exact plane, a column would be left out as following from the others.
    values = random.normal(size=(40, 2)) @ [[3, 3, 2.2, 1], [1, -1, 0.4, 1.3]]
    values += 0.05 * random.normal(size=values.shape)
    frame = pd.DataFrame(values, columns=list("abcd")).assign(name=[f"n{at}" for at in range(40)])
    plot = page_of(
        study_of(frame, id="name", methods="kmeans", scale="standard", repeats=1)
    ).views.answer.biplot
    (axes,) = groups.biplot(plot.points, plot.labels, [], plot.arrows, "x", "y").axes
    on_page = axes.transData.transform
    tips = {text.get_text(): on_page(text.xy) - on_page((0, 0)) for text in axes.texts if text.get_text()}
    assert len(tips) == 4
    for name, tip in tips.items():
        assert np.corrcoef(on_page(plot.points) @ tip, frame[name])[0, 1] > 0.999
