"""Logistic regression, which turns scores into probabilities."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def sigmoid(logits: NDArray[np.floating]) -> NDArray[np.floating]:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


def fit_logistic(inputs: NDArray[np.floating], outcomes: NDArray[np.floating], prior: Floats, pull: float) -> Floats:
    """Minimises the log loss of σ(inputs @ w), plus pull · |w − prior|² / 2: few examples leave w near the prior."""
    from scipy.optimize import minimize

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits, away = inputs @ weights, weights - prior
        value = (np.logaddexp(0, logits) - outcomes * logits).sum() + pull * (away @ away) / 2
        return value, inputs.T @ (sigmoid(logits) - outcomes) + pull * away

    return minimize(loss, prior, jac=True, method="L-BFGS-B").x
