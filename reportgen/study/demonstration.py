"""The families side by side on three made-up shapes, for the chapter on foundations."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.study.external import similarity

ROWS = 300
RADIUS = 0.3


@dataclass(frozen=True)
class Panel:
    """One method on one shape."""

    shape: str
    method_id: str
    points: Floats
    labels: Ints
    ari: float


def demonstrate() -> list[Panel]:
    """Every method is told the true number of groups, so that only its idea of a cluster differs."""
    from sklearn import cluster, datasets, mixture, preprocessing

    random = np.random.default_rng(0)
    stripes = np.arange(ROWS) % 3
    ellipses = random.normal(size=(ROWS, 2)) * [3.0, 0.25] + np.outer(stripes, [0.0, 2.2])
    shapes = {
        "rings": datasets.make_circles(ROWS, noise=0.04, factor=0.4, random_state=0),
        "moons": datasets.make_moons(ROWS, noise=0.05, random_state=0),
        "ellipses": (ellipses @ [[0.8, 0.6], [-0.6, 0.8]], stripes),
    }
    panels = []
    for shape, (raw, truth) in shapes.items():
        points, k = preprocessing.scale(raw), int(truth.max()) + 1
        estimators = {
            "kmeans": cluster.KMeans(k, n_init=10, random_state=0),
            "gmm": mixture.GaussianMixture(k, n_init=10, init_params="k-means++", random_state=0),
            "ward": cluster.AgglomerativeClustering(k),
            "dbscan": cluster.DBSCAN(RADIUS),
            "spectral": cluster.SpectralClustering(k, affinity="nearest_neighbors", random_state=0),
        }
        for method_id, estimator in estimators.items():
            labels = estimator.fit_predict(points)
            panels.append(Panel(shape, method_id, points, labels, similarity(truth, labels)))
    return panels
