"""The exercises of lesson 1: learning from examples."""

from collections.abc import Iterable

import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

from svmbook.exercises.data import wine
from svmbook.exercises.marking import Exercise

BOTH = ["alcohol", "flavanoids"]
ALCOHOL = ["alcohol"]


def rows(part: str, seed: int = 0) -> pd.DataFrame:
    table = wine()
    train, test = train_test_split(table, test_size=50, random_state=seed)
    return {"train": train, "test": test, "all": table}[part]


def fitted(features: list[str], table: pd.DataFrame) -> SVC:
    return SVC(kernel="linear").fit(table[features], table["cultivar"])


def prediction(alcohol: float, flavanoids: float) -> int:
    new_wine = pd.DataFrame({"alcohol": [alcohol], "flavanoids": [flavanoids]})
    return int(fitted(BOTH, rows("train")).predict(new_wine)[0])


def accuracy(features: list[str], study: pd.DataFrame, exam: pd.DataFrame) -> float:
    return float(fitted(features, study).score(exam[features], exam["cultivar"]))


def accuracies(seeds: Iterable[int], study: str = "train", exam: str = "test") -> list[float]:
    return [accuracy(BOTH, rows(study, seed), rows(exam, seed)) for seed in seeds]


EXERCISES = {
    1: Exercise(
        wants="one cultivar, as model.predict gives it",
        right=lambda: prediction(13.2, 0.8),
        praise="With so few flavanoids, the wine falls in the region of cultivar 3.",
        mistakes={
            "That is the answer for the lesson's new_wine, or for yours with its two numbers "
            "swapped. Give alcohol 13.2 and flavanoids 0.8.": lambda: prediction(14, 3),
            "Cultivar 2 lies further left or higher up. Give the model alcohol 13.2 and "
            "flavanoids 0.8, each under its own name.": lambda: 2,
        },
    ),
    2: Exercise(
        wants="one number between 0 and 1, the test accuracy",
        right=lambda: accuracy(ALCOHOL, rows("train"), rows("test")),
        praise="Alcohol alone beats guessing, but the flavanoids were helping.",
        mistakes={
            "That is the accuracy on the training rows, whose answers the model has seen. "
            "Score it on test.": lambda: accuracy(ALCOHOL, rows("train"), rows("train")),
            "That is the accuracy with both features. Fit a new model on alcohol alone.": (
                lambda: accuracy(BOTH, rows("train"), rows("test"))
            ),
            "That is the accuracy with flavanoids alone. Keep alcohol instead.": (
                lambda: accuracy(["flavanoids"], rows("train"), rows("test"))
            ),
            "That is the number of right answers. Divide it by the number of test wines.": (
                lambda: 50 * accuracy(ALCOHOL, rows("train"), rows("test"))
            ),
            "That is the accuracy as a percentage. Give it as a share between 0 and 1.": (
                lambda: 100 * accuracy(ALCOHOL, rows("train"), rows("test"))
            ),
        },
    ),
    3: Exercise(
        wants="a list of ten test accuracies, one for each seed",
        right=lambda: accuracies(range(10)),
        read=sorted,
        praise="One method, one table, and quite different scores. A single split is partly luck.",
        mistakes={
            "All ten are the same, so the split never changed. Split inside the loop, with "
            "random_state=seed.": lambda: accuracies([0]) * 10,
            "Those are accuracies on the training rows. Score each model on its test rows.": (
                lambda: accuracies(range(10), exam="train")
            ),
            "You kept the first model, which has already studied many of the new test wines. "
            "Fit a new one for each split.": (
                lambda: [accuracy(BOTH, rows("train"), rows("test", seed)) for seed in range(10)]
            ),
            "You fitted on all the wines, so each model had seen its test wines. Fit on the "
            "training rows only.": lambda: accuracies(range(10), study="all"),
            "The last seed is missing. range(10) counts from 0 to 9.": lambda: accuracies(range(9)),
        },
    ),
}
