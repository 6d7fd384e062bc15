"""Digits: the figures that instructors hold beside their notebooks."""

import numpy as np
import pytest
from support import findings_of

ROWS = {
    "ward": (20, 0.152754, 54003.237, 0.688082, 0.794962),
    "kmeans": (15, 0.158307, 59534.499, 0.568326, 0.688241),
    "complete": (2, 0.784424, 106721.095, 0.000002, 0.001556),
    "gmm": (20, 0.093540, 62457.730, 0.437694, 0.596951),
    "pca2-kmeans": (8, 0.392024, 3563.425, 0.331101, 0.472753),
    "pca2-gmm": (4, 0.370952, 8414.590, 0.199783, 0.436065),
    "pca10-kmeans": (12, 0.287190, 23293.872, 0.538087, 0.669544),
    "pca10-gmm": (13, 0.251226, 25275.838, 0.564898, 0.707620),
    "pca20-kmeans": (15, 0.222177, 37368.975, 0.551132, 0.681702),
    "pca20-gmm": (11, 0.193245, 47099.998, 0.545944, 0.697619),
}
MIXTURES = {
    "gmm": ("diag", -232769.805, -218601.105),
    "pca2-gmm": ("full", 16308.982, 16435.341),
    "pca10-gmm": ("full", 50025.757, 54734.006),
    "pca20-gmm": ("full", 61251.651, 75206.091),
}


@pytest.mark.parametrize("method", ROWS)
def test_row(digits, method):
    row = digits.comparison.loc[method]
    printed = row.k, round(row.silhouette, 6), round(row.wss, 3), round(row.ari, 6), round(row.nmi, 6)
    assert printed == ROWS[method]


@pytest.mark.parametrize("method", MIXTURES)
def test_mixture(digits, method):
    row = digits.comparison.loc[method]
    assert (row.covariance, round(row.aic, 3), round(row.bic, 3)) == MIXTURES[method]


def test_purity(digits):
    assert digits.comparison.purity[["ward", "kmeans"]].round(6).tolist() == [0.839733, 0.714524]


@pytest.mark.parametrize(
    ("method", "k", "ari"), [("ward", 3, 0.276093), ("kmeans", 18, 0.524090), ("complete", 13, 0.000289)]
)
def test_elbow(digits, method, k, ari):
    assert digits.ks[findings_of(digits).classic.elbows[method].by_second_difference] == k
    assert round(digits.result(method).at(k)[1].ari, 6) == ari


def test_explained_variance(digits):
    explained = findings_of(digits).projection.explained
    assert {dims: round(share, 3) for dims, share in explained.items()} == {2: 0.216, 10: 0.589, 20: 0.793}


def test_class_split_of_the_mixture(digits):
    split = digits.class_split("gmm")
    assert split.clusters_to_cover_80.tolist() == [1, 3, 2, 4, 3, 4, 2, 2, 4, 5]
    assert split.clusters_with_10.tolist() == [1, 4, 3, 6, 3, 5, 2, 3, 4, 6]


def test_complete_linkage_cuts_off_two_rows(digits):
    labels = digits.labels("complete")
    assert np.flatnonzero(labels != np.bincount(labels).argmax()).tolist() == [502, 988]


def test_dbscan_finds_one_mass(digits):
    result = digits.result("dbscan")
    assert (round(result.fit.detail.radius, 1), result.sizes.max()) == (7.1, 1758)


def test_dec_moves_labels_and_improves_on_its_start(digits):
    dec = findings_of(digits).network.dec
    assert dec.refinement.moved > 0.02
    assert dec.result.scores.agreement.ari > dec.start_agreement.ari


def test_scaling_lifts_the_linkages(digits):
    aris = {
        (each.method_id, each.value): round(each.agreement.ari, 3)
        for each in digits.sensitivity.of("scaling")
    }
    assert [aris["ward", "standard"], aris["ward", "none"]] == [0.664, 0.794]
    assert [aris["complete", "standard"], aris["complete", "none"]] == [0.0, 0.429]


def test_the_recommendation_is_good_without_labels(digits):
    assert digits.structure == "clear"
    assert digits.result(digits.recommended).scores.agreement.ari >= 0.88
