"""The case study on Digits as one would write it in a notebook: library calls in a loop, nothing rendered.

It keeps to one thread, its fastest setting on small data. DEC's refinement is left out in its favour.
"""

import os

os.environ.update(KERAS_BACKEND="jax", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

from collections.abc import Iterable
from itertools import product

import keras
import numpy as np
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score, silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import minmax_scale, scale

KS = range(2, 21)
SEED = 42
PIXELS, DIGIT = load_digits(return_X_y=True)


def report(name: str, points: np.ndarray, partitions: Iterable[np.ndarray]) -> None:
    rows = [
        (
            silhouette_score(points, each),
            adjusted_rand_score(DIGIT, each),
            normalized_mutual_info_score(DIGIT, each),
        )
        for each in partitions
    ]
    print(name, "silhouette {:.3f}, ARI {:.3f}, NMI {:.3f}".format(*max(rows)))


def kmeans(name: str, points: np.ndarray) -> None:
    report(name, points, (KMeans(k, n_init=20, random_state=SEED).fit_predict(points) for k in KS))


def mixture(name: str, points: np.ndarray) -> None:
    models = (
        GaussianMixture(k, covariance_type=covariance, n_init=10, max_iter=500, random_state=SEED).fit(points)
        for covariance, k in product(("spherical", "diag", "tied", "full"), KS)
    )
    report(name, points, [min(models, key=lambda model: model.bic(points)).predict(points)])


def code(hidden: int) -> np.ndarray:
    keras.utils.set_random_seed(SEED)
    rows = minmax_scale(PIXELS)
    entrance = keras.Input(rows.shape[1:])
    middle = keras.layers.Dense(10)(keras.layers.Dense(hidden, "relu")(entrance))
    rebuilt = keras.layers.Dense(rows.shape[1], "sigmoid")(keras.layers.Dense(hidden, "relu")(middle))
    model = keras.Model(entrance, rebuilt)
    model.compile("adam", "mse")
    patience = keras.callbacks.EarlyStopping(patience=5, restore_best_weights=True)
    model.fit(rows, rows, batch_size=128, epochs=50, validation_split=0.2, callbacks=[patience], verbose=0)
    return np.asarray(keras.Model(entrance, middle)(rows))


if __name__ == "__main__":
    standard = scale(PIXELS)
    projections = {f"pca{dims}-": PCA(dims).fit_transform(standard) for dims in (2, 10, 20)}
    for prefix, space in ({"": standard} | projections).items():
        kmeans(f"{prefix}kmeans", space)
        mixture(f"{prefix}gmm", space)
    for linkage in ("ward", "complete"):
        report(
            linkage, standard, (AgglomerativeClustering(k, linkage=linkage).fit_predict(standard) for k in KS)
        )
    kmeans("ae-kmeans", code(32))
    kmeans("dec's start", code(64))
