"""The exercises of lesson 4: standardization."""

import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmbook.exercises.data import TWO_FEATURES, WINE_COLUMNS, two_feature_wine, wine
from svmbook.exercises.marking import Exercise


def mean() -> float:
    return float(wine()["proline"].mean())


def sd() -> float:
    return float(wine()["proline"].std(ddof=0))


def rows(name: str) -> pd.DataFrame:
    X, _ = two_feature_wine()
    train, test = train_test_split(X, test_size=0.3, random_state=1)
    earlier, _ = train_test_split(X, random_state=0)
    return {"all": X, "train": train, "test": test, "earlier train": earlier}[name]


def scaled(name: str, fitted_on: str) -> np.ndarray:
    return np.asarray(StandardScaler().fit(rows(fitted_on)).transform(rows(name)))


def scores(features: list[str]) -> np.ndarray:
    table = wine()
    return np.asarray(cross_val_score(SVC(), table[features].to_numpy(), table["cultivar"], cv=10))


def training_score() -> float:
    proline, y = wine()[["proline"]], wine()["cultivar"]
    return float(SVC().fit(proline, y).score(proline, y))


EXERCISES = {
    1: Exercise(
        wants="one number, the standardized proline",
        right=lambda: (400 - mean()) / sd(),
        praise="A negative value means that the wine is below the average.",
        mistakes={
            "That is only centred. Now divide by the SD.": lambda: 400 - mean(),
            "That is only divided. Subtract the mean first.": lambda: 400 / sd(),
            "The sign is reversed. Subtract the mean from the value.": (
                lambda: (mean() - 400) / sd()
            ),
            "You divided by the variance, var_. The SD is its square root, scale_.": (
                lambda: (400 - mean()) / sd() ** 2
            ),
            "Python divides before it subtracts. Put brackets around the subtraction.": (
                lambda: 400 - mean() / sd()
            ),
        },
    ),
    2: Exercise(
        wants="a table, the standardized rows of test",
        right=lambda: scaled("test", fitted_on="train"),
        tolerance=0.015,  # the SD of pandas, which divides by m - 1, counts too
        praise="The test rows are measured with the same ruler as the training rows.",
        mistakes={
            "You fitted the scaler on the test rows, so they have a different ruler from the one "
            "that the model learned with. Fit on train, and only transform test.": (
                lambda: scaled("test", fitted_on="test")
            ),
            "That scaler was fitted on all the wines, so it has seen the test rows. "
            "Fit a new one on train alone.": lambda: scaled("test", fitted_on="all"),
            "train_scaler belongs to the earlier split, and has seen some of these test rows. "
            "Fit a new scaler on train.": lambda: scaled("test", fitted_on="earlier train"),
            "Those are the training rows. Keep that scaler, and transform test with it.": (
                lambda: scaled("train", fitted_on="train")
            ),
            "Those rows are still raw. transform returns a new array: keep what it returns.": (
                lambda: rows("test")
            ),
        },
    ),
    3: Exercise(
        wants="one number, the mean of the ten scores",
        right=lambda: scores(["proline"]).mean(),
        tolerance=0.00051,
        praise="One feature does as well as all 13 raw ones. Proline drowned out the others.",
        mistakes={
            "Those are the ten scores. Take their mean.": lambda: scores(["proline"]),
            "That is the score on the training rows. Use cross_val_score.": training_score,
            "That is the score with all 13 raw features. Keep only proline.": (
                lambda: scores(WINE_COLUMNS[1:]).mean()
            ),
            'That is the score with both columns of X. Use X[["proline"]].': (
                lambda: scores(TWO_FEATURES).mean()
            ),
        },
    ),
}
