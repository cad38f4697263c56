"""The exercises of lesson 10: kernels."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.datasets import make_circles, make_moons
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmbook.exercises.marking import Exercise


def gamma_verdict(gamma: float) -> str:
    if not isinstance(gamma, str) and gamma <= 0:  # SVC also takes "scale" and "auto"
        return "not positive"
    X, y = make_moons(300, noise=0.3, random_state=0)
    X_train, X_valid, y_train, y_valid = train_test_split(
        X, y, test_size=0.5, stratify=y, random_state=0
    )
    model = make_pipeline(StandardScaler(), SVC(C=50, gamma=gamma)).fit(X_train, y_train)
    if model.score(X_valid, y_valid) >= 0.89:
        return "good"
    return "too large" if gamma > 1 else "too small"


def similarities(kernel: Callable[..., Any]) -> list[Any]:
    u, v = np.array([0.5, -1.0, 0.2]), np.array([1.0, 0.2, -0.1])
    return [kernel(u, other, gamma) for other in (u, v) for gamma in (0.3, 2.0)]


def circles() -> tuple[np.ndarray, np.ndarray]:
    return make_circles(200, noise=0.08, factor=0.4, random_state=0)


def feature(rule: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
    return rule(*circles()[0].T)


def feature_verdict(third: ArrayLike) -> Any:
    if third is ...:
        return third
    X, y = circles()
    column = np.asarray(third, dtype=float).reshape(len(y))
    lifted = StandardScaler().fit_transform(np.column_stack([X, column]))
    if np.linalg.matrix_rank(lifted, tol=1e-6) < 3:
        return "nothing new"
    if np.linalg.matrix_rank(np.column_stack([lifted, y - y.mean()]), tol=1e-6) < 4:
        return "the label"
    separated = SVC(kernel="linear", C=100).fit(lifted, y).score(lifted, y) >= 0.99
    return "separates" if separated else "overlaps"


EXERCISES = {
    1: Exercise(
        wants="one number, a value of gamma",
        right=lambda: 1,
        read=gamma_verdict,
        praise="The bumps are now wide enough to ignore the noise, and still follow the moons.",
        mistakes={
            "That model still overfits. A large gamma gives each support vector a short reach, "
            "so go lower.": lambda: 100,
            "The right direction, but too far: the boundary is too stiff to follow the moons.": (
                lambda: 0.001
            ),
            "Gamma must be above zero. Try a small positive number.": lambda: 0,
        },
    ),
    2: Exercise(
        wants="a function of two rows and gamma that returns one number",
        right=lambda: lambda u, v, gamma: np.exp(-gamma * np.sum((u - v) ** 2)),
        read=similarities,
        praise="It is 1 for equal rows, and fades toward 0 as they move apart.",
        mistakes={
            "That uses the distance. The kernel needs the squared distance.": (
                lambda: lambda u, v, gamma: np.exp(-gamma * np.linalg.norm(u - v))
            ),
            "Yours grows with the distance. The exponent needs a minus sign.": (
                lambda: lambda u, v, gamma: np.exp(gamma * np.sum((u - v) ** 2))
            ),
            "Yours gives a number for each feature. Add up the squares before np.exp.": (
                lambda: lambda u, v, gamma: np.exp(-gamma * (u - v) ** 2)
            ),
            "You squared the sum of the differences. Square each one first, then add.": (
                lambda: lambda u, v, gamma: np.exp(-gamma * np.sum(u - v) ** 2)
            ),
            "That is the formula for sigma. Gamma simply multiplies the squared distance.": (
                lambda: lambda u, v, sigma: np.exp(-np.sum((u - v) ** 2) / (2 * sigma**2))
            ),
        },
    ),
    3: Exercise(
        wants="an array of 200 numbers, one for each point, computed from x1 and x2",
        right=lambda: feature(lambda x1, x2: x1**2 + x2**2),
        read=feature_verdict,
        praise="A flat cut through your three features is a closed curve in the first two.",
        mistakes={
            "A linear model can already add and scale x1 and x2, so that gives it nothing new. "
            "Try squares.": lambda: feature(lambda x1, x2: x1 + x2),
            "That feature is new, but the classes still overlap. The outer points are far from "
            "the centre in every direction, so use both x1 and x2 to measure how far.": (
                lambda: feature(lambda x1, _: x1**2)
            ),
            "That holds the label, which a new point does not come with. Compute a smooth "
            "feature from x1 and x2 alone.": lambda: circles()[1],
        },
    ),
}
