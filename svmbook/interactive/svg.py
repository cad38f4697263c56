"""Make matplotlib's SVG light, split it by artist, and let it follow dark mode."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from svmbook.draw.style import DARK, INK
from svmbook.interactive.shapes import simplify

COLOR = re.compile(r"(?<=: )(" + "|".join(DARK) + ")")
LIGHT_CSS = f"fill:light-dark({INK},{DARK[INK]});stroke-linejoin:round"
AUTOMATIC_ID = re.compile(r"\w+_\d+")
REFERENCE = re.compile(r"^#|(?<=url\()#")


def fragments(svg: str, prefix: str) -> list[str]:
    """Split a figure into one piece of SVG for each artist, with the shared definitions first.

    An artist that two frames draw alike gives the same text in both, so it is stored once.
    `prefix` goes before every id, to keep apart the figures that share a web page.
    """
    root = ElementTree.fromstring(re.sub(r' xmlns="[^"]*"|(?<= )xlink:(?=href=")', "", svg))
    pieces = []
    for child in next(root.iter("g")):
        pieces += list(child) if child.get("id", "").startswith("axes_") else [child]
    shared = {e.attrib["id"]: e for defs in root.iter("defs") for e in defs if e.tag != "style"}
    for group in root.iter("g"):
        group[:] = [child for child in group if child.tag != "defs"]
        name = group.attrib.pop("id", None)
        if name and not AUTOMATIC_ID.fullmatch(name):
            group.set("class", name)  # the gid of the artist
    drawn = [_text(part, prefix) for piece in pieces for part in simplify(piece, shared)]
    return [f"<defs>{_text(shared[name], prefix)}</defs>" for name in sorted(shared)] + drawn


def _text(piece: Element, prefix: str) -> str:
    for element in piece.iter():
        element.tail = None
        if element.tag not in ("text", "tspan") or len(element):
            element.text = None
        if element.get("transform", "").startswith("rotate(-0 "):
            del element.attrib["transform"]
        for key, value in element.attrib.items():
            if key in ("d", "points", "x", "y"):  # a hundredth of a point is far below a pixel
                value = " ".join(re.sub(r"(?<=\.\d\d)\d+", "", value).split())
            elif key == "id":
                value = prefix + value
            elif key in ("href", "clip-path", "style"):
                value = COLOR.sub(lambda color: f"light-dark({color[0]},{DARK[color[0]]})", value)
                value = REFERENCE.sub(f"#{prefix}", value)
            element.set(key, value)
    return ElementTree.tostring(piece, encoding="unicode")
