"""The exercises of lesson 6: the margin and C."""

import numpy as np
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmbook.exercises.data import two_feature_wine
from svmbook.exercises.marking import Exercise


def wines(scale: bool = True) -> tuple[np.ndarray, np.ndarray]:
    X, y = two_feature_wine(1, 2)
    X = X / [1, 1000]
    return (StandardScaler().fit_transform(X) if scale else X.to_numpy()), y.to_numpy()


def fitted(C: float, scale: bool = True) -> SVC:
    return SVC(kernel="linear", C=C).fit(*wines(scale))


def width(C: float, scale: bool = True) -> float:
    return float(2 / np.linalg.norm(fitted(C, scale).coef_))


def verdict(C: float) -> str:
    if C <= 0:
        return "not positive"
    wide = width(min(C, 1000))  # beyond this the street hardly changes, and fits get slow
    return "too narrow" if wide < 2 else "too wide" if wide > 4 else "in range"


def refitted_width(keep: str) -> float:
    Z, y = wines()
    rows = np.isin(np.arange(len(y)), fitted(10).support_) == (keep != "the others")
    kept = StandardScaler().fit_transform(Z[rows]) if keep == "rescaled" else Z[rows]
    return float(2 / np.linalg.norm(SVC(kernel="linear", C=10).fit(kept, y[rows]).coef_))


EXERCISES = {
    1: Exercise(
        wants="one number, the width of the street",
        right=lambda: width(0.05),
        praise="A low price buys a wide street.",
        mistakes={
            "That is half the street, from the boundary to one edge. The whole is 2 / norm.": (
                lambda: width(0.05) / 2
            ),
            "That is the norm of w. The width is 2 divided by it.": lambda: 2 / width(0.05),
            "That is the width at C = 1. Fit a new model with C=0.05.": lambda: width(1),
            "That is the width at C = 20. Pass C=0.05 as it is, not 1 / 0.05.": lambda: width(20),
            "That is the raw features' width. Fit on Z, not on X.": lambda: width(0.05, False),
        },
    ),
    2: Exercise(
        wants="one number, a value of C",
        right=lambda: 0.02,
        read=verdict,
        praise="A low price lets many wines into the street, and the street grows wide.",
        mistakes={
            "That street is too narrow. A larger C does not allow more: it charges more for "
            "each violation, and the street shrinks. Go lower.": lambda: 100,
            "The right direction, but too far: that street is wider than 4.": lambda: 0.001,
            "C is a price, so it must be above zero. Try a small positive number.": lambda: 0,
        },
    ),
    3: Exercise(
        wants="one number, the width after refitting",
        right=lambda: refitted_width("support vectors"),
        praise="The same street as with all the wines. The others never held it up.",
        mistakes={
            "You kept the wines outside the street. Keep the rows in support_.": (
                lambda: refitted_width("the others")
            ),
            "You standardized the kept wines again, which moved them. Use the rows of Z.": (
                lambda: refitted_width("rescaled")
            ),
            "That is half the street. The whole is 2 / norm.": lambda: width(10) / 2,
            "That is the width at C = 1. Use C=10 in both fits.": lambda: width(1),
        },
    ),
}
