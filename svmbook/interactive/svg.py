"""Make matplotlib's SVG light, split it by artist, and let it follow dark mode."""

import re
from xml.etree import ElementTree

from svmbook.draw.style import DARK, INK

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
    figure = next(root.iter("g"))
    pieces = []
    for child in figure:
        pieces += list(child) if child.get("id", "").startswith("axes_") else [child]
    shared = [element for defs in root.iter("defs") for element in defs if element.tag != "style"]
    for piece in pieces:
        for group in list(piece.iter("g")):
            group[:] = [child for child in group if child.tag != "defs"]
            name = group.attrib.pop("id", None)
            if name and not AUTOMATIC_ID.fullmatch(name):
                group.set("class", name)  # the gid of the artist
            shared += _gather_markers(group)
    definitions = sorted({f"<defs>{_text(element, prefix)}</defs>" for element in shared})
    return definitions + [_text(p, prefix) for p in pieces if len(p) or p.tag != "g"]


def _gather_markers(group: ElementTree.Element) -> list[ElementTree.Element]:
    """Turn a run of equal markers into one polyline, which a browser swaps many times faster."""
    looks = {(use.tag, use.get("href"), use.get("style"), "x" in use.attrib) for use in group}
    if len(group) < 2 or len(looks) > 1:
        return []
    tag, href, style, placed = looks.pop()
    if tag != "use" or not placed:
        return []
    name = "k" + re.sub(r"\W", "", f"{href}{style}")
    marker = ElementTree.Element("marker", id=name, markerUnits="userSpaceOnUse")
    marker.set("overflow", "visible")
    ElementTree.SubElement(marker, "use", href=str(href), style=style or "")
    places = " ".join(f"{use.get('x')},{use.get('y')}" for use in group)
    group[:] = [ElementTree.Element("polyline", points=places, fill="none")]
    group[0].set("style", f"marker:url(#{name})")
    return [marker]


def _text(piece: ElementTree.Element, prefix: str) -> str:
    for element in piece.iter():
        element.tail = None
        if element.tag not in ("text", "tspan") or len(element):
            element.text = None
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
