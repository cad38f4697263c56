"""Find the numbers in prose, and compare them with the notes that tie them to the code."""

import re

from svmbook.book.presenting import NUMBER_NOTE

WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER = r"(?<![\w.])[-−]?\d+(?:,\d{3})*(?:\.\d+)?"
QUOTED = re.compile(rf"({NUMBER}|\b(?:{WORDS.replace(' ', '|')}))(%?)\**$", re.I)
# Numbers that name something, or state a setting, are not results.
NAMING = re.compile(
    r"\b(?:lessons?|exercises?|cultivars?|grades?|columns?|chapter|fold|epoch|step|seed|"
    r"C =|K =|gamma =)\s+[\d.]+(?:(?:,| and| or| to)\s+[\d.]+)*|^\W*\d+\. |\bdoi:\S+",
    re.I | re.M,
)
CODE_OR_MATHS = re.compile(r"```.*?```|`[^`]*`|<code>.*?</code>|\$\$.*?\$\$|\$[^$]*\$", re.S)


def value_of(text):
    words = WORDS.split()
    if text.lower() in words:
        return words.index(text.lower())
    return float(text.replace(",", "").replace("−", "-"))


def disagreements(source, evaluate):
    """Each number must round from its expression. An expression that is a test must hold."""
    found = []
    for note in NUMBER_NOTE.finditer(source):
        if not note["expression"]:
            continue
        expression, quoted = note["expression"].strip(), QUOTED.search(source[: note.start()])
        value = evaluate(expression)
        if type(value).__name__ == "bool":
            if not value:
                found.append(f"{expression} is false")
        elif not quoted:
            found.append(f"no number stands right before the note {expression}")
        else:
            value = float(value) * (100 if quoted[2] else 1)
            decimals = len(quoted[1].partition(".")[2])
            if not abs(value - value_of(quoted[1])) <= 0.5 * 10**-decimals + 1e-9:
                found.append(f"the text says {quoted[0]}, but {expression} gives {value:.6g}")
    return found


def unchecked(source, code):
    """The numbers that have no note and are not settings written in the page's code."""
    settings = {abs(value_of(n)) for n in re.findall(r"\d+(?:\.\d+)?", code.replace("_", ""))}
    text = re.sub(rf"{NUMBER}%?\**(?:{NUMBER_NOTE.pattern})", " ", source, flags=re.S)
    text = NUMBER_NOTE.sub(" ", text)
    shown = " ".join(part for part in CODE_OR_MATHS.findall(text) if not part.startswith("```"))
    text = NAMING.sub(" ", re.sub(r"\]\([^)]*\)|<\w[^>]*>", " ", CODE_OR_MATHS.sub(" ", text)))
    numbers = re.findall(NUMBER, text) + re.findall(r"(?<![\w.])\d+\.\d\d+", shown)
    return [n for n in numbers if abs(value_of(n)) not in settings | {0, 1, 2, 3}]
