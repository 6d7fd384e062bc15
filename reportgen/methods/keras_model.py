"""The Keras autoencoder and its training step, compiled by JAX an epoch at a time.

Only workers import this module. A network holds no state between calls, so one compilation
serves every seed and every loss weight.
"""

from functools import cache
from typing import Any

import jax
import keras
import numpy as np
from keras import ops

from reportgen.arrays import Floats, Ints

BATCH_ROWS = 128
LEARNING_RATE = 1e-3

Weights = list[Any]
State = tuple[Weights, Weights]
"""The network's weights and the optimiser's."""


class Network(keras.Model):  # type: ignore[misc]
    """columns - hidden - code - hidden - columns, with DEC's cluster centres if there are `clusters`."""

    def __init__(self, columns: int, hidden: int, code: int, clusters: int) -> None:
        super().__init__(dtype="float32")
        self.stack = []
        shapes = (columns, hidden), (hidden, code), (code, hidden), (hidden, columns)
        for (inputs, units), activation in zip(shapes, ("relu", None, "relu", "sigmoid"), strict=True):
            # Real weights come from `initial_weights`; Keras's own would each cost a compilation.
            layer = keras.layers.Dense(units, activation, kernel_initializer="zeros", dtype="float32")
            layer.build((None, inputs))
            self.stack.append(layer)
        self.centres = self.add_weight(shape=(clusters, code), initializer="zeros") if clusters else None
        self.built = True
        self.adam = keras.optimizers.Adam(LEARNING_RATE)
        self.adam.build(self.trainable_variables)
        self.compiled_epoch = jax.jit(self._epoch)
        self.compiled_call = jax.jit(self._forward)

    def call(self, rows: Any) -> tuple[Any, Any, Any]:
        """The codes, the reconstructions and the Student-t assignments q."""
        codes = self.stack[1](self.stack[0](rows))
        rebuilt = self.stack[3](self.stack[2](codes))
        if self.centres is None:
            return codes, rebuilt, ops.ones_like(codes[:, :1])
        kernel = 1 / (1 + ops.sum(ops.square(codes[:, None] - self.centres), axis=-1))
        return codes, rebuilt, kernel / ops.sum(kernel, axis=1, keepdims=True)

    def initial_weights(self, random: np.random.Generator) -> Weights:
        """Glorot-uniform kernels and zero biases, as Keras draws them."""
        weights: Weights = []
        for layer in self.stack:
            limit = np.sqrt(6 / sum(layer.kernel.shape))
            weights += [random.uniform(-limit, limit, layer.kernel.shape), np.zeros(layer.units)]
        return weights

    def start(self, weights: Weights) -> State:
        """The state of a training that begins at these weights."""
        return (
            [np.asarray(weight, np.float32) for weight in weights],
            [np.asarray(variable) for variable in self.adam.variables],
        )

    def outputs(self, state: State, rows: Any) -> list[Floats]:
        """The codes, the reconstructions, q, and each row's mean squared error."""
        return [np.asarray(output) for output in self.compiled_call(state[0], rows)]

    def train_epoch(
        self, state: State, rows: Any, order: Ints, target: Floats, reconstruction_weight: float
    ) -> State:
        """One pass over `rows[order]` on the loss KL(target || q) + weight x MSE."""
        # The last batch is padded with rows that count for nothing, so that all have one shape.
        padding = (0, -len(order) % BATCH_ROWS)
        batches = np.pad(order, padding).astype(np.int32).reshape(-1, BATCH_ROWS)
        counted = np.pad(np.ones(len(order), np.float32), padding).reshape(-1, BATCH_ROWS)
        shares = counted / counted.sum(axis=1, keepdims=True)
        trained: State = self.compiled_epoch(
            state, rows, target, batches, shares, np.float32(reconstruction_weight)
        )
        return trained

    def _forward(self, weights: Weights, rows: Any) -> Any:
        codes, rebuilt, assignments = self.stateless_call(weights, [], rows)[0]
        return codes, rebuilt, assignments, keras.losses.mean_squared_error(rows, rebuilt)

    def _epoch(self, state: State, rows: Any, target: Any, batches: Any, shares: Any, weight: Any) -> Any:
        def loss(weights: Weights, batch: Any, share: Any) -> Any:
            _, _, assignments, errors = self._forward(weights, rows[batch])
            divergence = keras.losses.kl_divergence(target[batch], assignments)
            return ops.sum(share * (divergence + weight * errors))

        def step(state: State, batch: tuple[Any, Any]) -> tuple[State, None]:
            weights, moments = state
            return self.adam.stateless_apply(moments, jax.grad(loss)(weights, *batch), weights), None

        return jax.lax.scan(step, state, (batches, shares))[0]


def as_tensor(points: Floats) -> Any:
    """Converted once, rather than at every epoch."""
    return jax.device_put(points.astype(np.float32))


network = cache(Network)
