"""The autoencoder's code as a space, and DEC (Xie et al., 2016) with reconstruction (Guo et al., 2017)."""

from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec

import numpy as np
import scipy

from reportgen.arrays import Floats
from reportgen.methods.effort import effort_for
from reportgen.methods.internal import cluster_means
from reportgen.methods.kmeans import KMEANS
from reportgen.methods.method import (
    Caution,
    Clusterer,
    Details,
    Embedding,
    Fit,
    Problem,
    Proposal,
    Skip,
    Space,
    Trial,
    candidate,
    plan_fit,
)
from reportgen.tasks.graph import KERAS, Task

CODE_DIMS = 10
MIN_ROWS = 100
VALIDATION_SHARE = 0.2
PATIENCE = 5
SHOWN_RECONSTRUCTIONS = 10

DEC_MIN_EPOCHS = 5
DEC_TOLERANCE = 0.001


@dataclass(frozen=True)
class Training(Details):
    """How an autoencoder was trained."""

    published = ("hidden", "best_epoch", "training_loss", "validation_loss")

    hidden: int
    weights: list[Floats]
    training_loss: list[float]
    validation_loss: list[float]
    best_epoch: int
    """From 1; the weights are this epoch's."""
    held_out: Floats
    """A few validation images, and below, what the network makes of them. None of a table's rows."""
    rebuilt: Floats


@dataclass(frozen=True)
class Refinement(Details):
    """How DEC moved the clusters from their start."""

    published = (
        "reconstruction_weight",
        "divergence",
        "reconstruction_loss",
        "moved_per_epoch",
        "moved",
        "converged",
    )

    start: Trial
    """K-means on the pretrained code."""
    reconstruction_weight: float
    divergence: list[float]
    reconstruction_loss: list[float]
    moved_per_epoch: list[float]
    moved: float
    """The share of rows that end in another cluster than they started in."""
    converged: bool

    @property
    def cautions(self) -> tuple[Caution, ...]:
        """Whether it ran out of epochs."""
        return () if self.converged else ("not-converged",)


def _pretrain(source: Embedding, hidden: int, seed: int, examples: int) -> Embedding:
    from reportgen.methods.keras_model import as_tensor, network

    rows = as_tensor(source.points)
    model = network(rows.shape[1], hidden, CODE_DIMS, 0)
    random = np.random.default_rng(seed)
    state = best = model.start(model.initial_weights(random))
    # Shuffled first: users' files come sorted.
    validation, training = np.split(random.permutation(len(rows)), [round(VALIDATION_SHARE * len(rows))])
    no_target = np.ones((len(rows), 1), np.float32)
    training_loss, validation_loss, best_epoch = [], [], 0
    for epoch in range(1, effort_for(len(rows)).epochs + 1):
        state = model.train_epoch(state, rows, random.permutation(training), no_target, 1.0)
        errors = model.outputs(state, rows)[-1]
        training_loss.append(float(errors[training].mean()))
        validation_loss.append(float(errors[validation].mean()))
        if np.argmin(validation_loss) + 1 == epoch:
            best, best_epoch = state, epoch
        elif epoch - best_epoch >= PATIENCE:
            break

    codes, rebuilt, _, _ = model.outputs(best, rows)
    shown = validation[:examples]
    weights = [np.asarray(weight) for weight in best[0]]
    record = Training(
        hidden, weights, training_loss, validation_loss, best_epoch, source.points[shown], rebuilt[shown]
    )
    return Embedding(codes.astype(float), record)


def _refine(source: Embedding, code: Embedding, start: Fit, weight: float, seed: int) -> Proposal:
    from reportgen.methods.keras_model import as_tensor, network

    assert isinstance(code.detail, Training)
    rows = as_tensor(source.points)
    centres = cluster_means(code.points, start.labels)
    model = network(rows.shape[1], code.detail.hidden, CODE_DIMS, len(centres))
    # Keras lists a model's own variables before those of its layers.
    state = model.start([centres, *code.detail.weights])
    random = np.random.default_rng(seed)
    codes, _, assignments, _ = model.outputs(state, rows)
    labels = start.labels
    moved: list[float] = []
    divergence, reconstruction_loss, converged = [], [], False
    while not converged and len(moved) < effort_for(len(rows)).dec_epochs:
        target = sharpen(assignments)
        state = model.train_epoch(state, rows, random.permutation(len(rows)), target, weight)
        codes, _, assignments, errors = model.outputs(state, rows)
        previous, labels = labels, assignments.argmax(axis=1)
        divergence.append(float(scipy.special.rel_entr(target, assignments).sum(axis=1).mean()))
        reconstruction_loss.append(float(errors.mean()))
        moved.append(float(np.mean(labels != previous)))
        converged = len(moved) > DEC_MIN_EPOCHS and moved[-1] < DEC_TOLERANCE

    in_all = float(np.mean(labels != start.labels))
    record = Refinement(start.chosen, weight, divergence, reconstruction_loss, moved, in_all, converged)
    return Proposal([candidate(start.chosen.candidate.k, labels)], record, codes.astype(float))


def sharpen(assignments: Floats) -> Floats:
    """DEC's target p: q squared, over each cluster's soft size."""
    weights = assignments**2 / assignments.sum(axis=0)
    target: Floats = weights / weights.sum(axis=1, keepdims=True)
    return target


def _embed(hidden: int, source: Task[Embedding], problem: Problem) -> Task[Embedding]:
    examples = SHOWN_RECONSTRUCTIONS if problem.image_shape else 0
    # Urgent beyond its running time: loading Keras comes first, and a whole search follows.
    return Task(_pretrain, source, hidden, problem.seed, examples, cost=0.9, toolkit=KERAS)


def _obstacle(problem: Problem) -> Skip | None:
    if problem.columns <= CODE_DIMS:
        return Skip("too-few-columns", CODE_DIMS + 1)
    if problem.distinct_rows < MIN_ROWS:
        return Skip("too-few-rows", MIN_ROWS)
    if not (find_spec("keras") and find_spec("jaxlib")):
        return Skip("no-keras")
    return None


def autoencoder(hidden: int) -> Space:
    """The code of an autoencoder with hidden layers of this width."""
    return Space("unit", partial(_embed, hidden), _obstacle, CODE_DIMS, is_random=True)


def _propose(weight: float, code: Task[Embedding], problem: Problem) -> Task[Proposal]:
    start = plan_fit(code, KMEANS, "silhouette", problem)
    return Task(_refine, problem.inputs["unit"], code, start, weight, problem.seed, cost=1, toolkit=KERAS)


def deep_embedded(reconstruction_weight: float = 1.0) -> Clusterer:
    """DEC from K-means on the code. A weight of 0 gives the original, without reconstruction."""
    return Clusterer(partial(_propose, reconstruction_weight), is_random=True)
