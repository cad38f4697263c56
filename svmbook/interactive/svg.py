"""Make matplotlib's SVG light, split it by artist, and let it follow dark mode."""

import re
from hashlib import sha1
from itertools import groupby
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
    """Turn each run of equal markers into one polyline, which a browser redraws far faster.

    Return the definitions that the polylines need.
    """
    clips = {child.get("clip-path") for child in group}
    wrapped = len(group) > 1 and all(child.tag == "g" and len(child) == 1 for child in group)
    if wrapped and len(clips) == 1 and (clip := clips.pop()):
        group.set("clip-path", clip)  # a scatter of several colours clips each point by itself
        group[:] = [child[0] for child in group]
    if len(group) < 2 or any(use.tag != "use" or "x" not in use.attrib for use in group):
        return []
    markers, lines = [], []
    for (href, style), uses in groupby(group, lambda u: (u.get("href", ""), u.get("style", ""))):
        name = "k" + sha1(f"{href}{style}".encode()).hexdigest()[:10]
        marker = {"id": name, "markerUnits": "userSpaceOnUse", "overflow": "visible"}
        markers.append(ElementTree.Element("marker", marker))
        ElementTree.SubElement(markers[-1], "use", href=href, style=style)
        places = [f"{use.get('x')},{use.get('y')}" for use in uses]
        # A polyline needs two points. A lone marker gets a second, unmarked one on top of it.
        where = "marker" if len(places) > 1 else "marker-start"
        points = " ".join(places if len(places) > 1 else places * 2)
        line = {"points": points, "fill": "none", "style": f"{where}:url(#{name})"}
        lines.append(ElementTree.Element("polyline", line))
    if len(lines) > len(group) / 2:  # nearly every marker differs, so nothing is gained
        return []
    group[:] = lines
    return markers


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
