"""The exercises of lesson 3: seeing the data."""

from collections.abc import Sequence

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure

from svmbook.exercises.data import wine
from svmbook.exercises.marking import Exercise


def drawn(across: str, up: str, c: str | None = "cultivar") -> PathCollection:
    table = wine()
    return Figure().add_subplot().scatter(table[across], table[up], c=table[c] if c else None)


def what_is_drawn(dots: PathCollection) -> str:
    table, spots = wine(), np.asarray(dots.get_offsets())
    wanted = table[["alcohol", "hue"]].to_numpy()
    if spots.shape != wanted.shape:
        return "other rows"
    if not np.allclose(spots, wanted):
        return "swapped" if np.allclose(spots, wanted[:, ::-1]) else "other features"
    dots.update_scalarmappable()
    colours = [tuple(colour) for colour in np.asarray(dots.get_facecolor())]
    if len(set(colours)) <= 1:
        return "one colour"
    pairs = set(zip(colours, table["cultivar"], strict=False))
    return "by cultivar" if len(pairs) == len(set(colours)) == 3 else "other colours"


def who_looks_alike(numbers: Sequence[float]) -> str:
    first, second, third = values = np.asarray(numbers, dtype=float)
    if len({first, second, third}) < 3:
        return "a repeat"
    near = 0.05 * np.ptp(values)
    if abs(second - third) < near:
        return "2 and 3"
    return "1 and another" if min(abs(first - second), abs(first - third)) < near else "nobody"


def separation(name: str | list[str]) -> str:
    if isinstance(name, list):  # several names count if each of them does
        return max(map(separation, name), key=lambda verdict: verdict != "a gap")
    table = wine().rename(columns=str.lower)
    name = name.strip().lower()
    if name not in table:
        return "unknown"
    if name == "cultivar":
        return "the label"
    one, three = (table.loc[table["cultivar"] == cultivar, name] for cultivar in (1, 3))
    return "a gap" if one.min() > three.max() or three.min() > one.max() else "overlap"


EXERCISES = {
    1: Exercise(
        wants="the dots that one call of ax.scatter returns",
        right=lambda: drawn("alcohol", "hue"),
        read=what_is_drawn,
        praise="Two features place each wine, and its label colours it.",
        mistakes={
            "The axes are swapped. scatter takes the values across first: alcohol, then hue.": (
                lambda: drawn("hue", "alcohol")
            ),
            'Those are other columns. Use wine["alcohol"] and wine["hue"].': (
                lambda: drawn("colour intensity", "proline")
            ),
            "The dots are in the right places, but all have one colour. Give the labels to c=.": (
                lambda: drawn("alcohol", "hue", c=None)
            ),
            "The colours do not follow the cultivars. Give the labels to c=, not a feature.": (
                lambda: drawn("alcohol", "hue", c="hue")
            ),
            "That call did not draw one dot for each wine. Draw them all at once, with c=y.": (
                lambda: Figure().add_subplot().scatter([13], [1])
            ),
        },
    ),
    2: Exercise(
        wants="a list of three numbers, one for each cultivar",
        right=lambda: [100, 2, 3],
        read=who_looks_alike,
        praise="One faraway number squeezes the other two into the same end of the colour map.",
        mistakes={
            "Cultivars 2 and 3 are still too far apart on the map. A shift does not help: make "
            "their gap tiny compared with the distance to cultivar 1.": lambda: [101, 102, 103],
            "That makes cultivar 1 look like one of the others. Give cultivar 1 the faraway "
            "number.": lambda: [1, 2, 30],
            "Equal numbers do get equal colours. Now do it with three different numbers.": (
                lambda: [1, 2, 2]
            ),
        },
    ),
    3: Exercise(
        wants="the name of one feature, in quotes",
        right=lambda: "flavanoids",
        read=separation,
        praise="One cut across that feature separates these two cultivars without an error.",
        mistakes={
            "Cultivars 1 and 3 overlap in that feature. Compare the lowest value of one with "
            "the highest of the other.": lambda: "proline",
            "That is the label, the very thing we want to predict. Choose a feature.": (
                lambda: "cultivar"
            ),
            "No column has that name. Print names to see how they are spelled.": (
                lambda: "flavonoids"
            ),
        },
    ),
}
