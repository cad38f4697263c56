"""Draw the same SVG with fewer elements and clips: each one costs a browser time at every step."""

from hashlib import sha1
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

AXIS_ORDER = {"path": 0, "use": 1}  # grid lines, then ticks, then labels


def simplify(element: Element, shared: dict[str, Element]) -> list[Element]:
    """Return what to draw in place of `element`. `shared` holds definitions by id, and may grow."""
    if element.tag != "g":
        return [element]
    leaves = [leaf for child in element for leaf in _unwrap(child)]
    if element.get("class", "").startswith("matplotlib.axis"):
        leaves.sort(key=lambda leaf: AXIS_ORDER.get(leaf[1].tag, 2))
    element[:] = []
    for clip, clipped in groupby(leaves, lambda leaf: leaf[0]):
        parent = SubElement(element, "g", {"clip-path": clip}) if clip else element
        for are_markers, run in groupby((leaf for _, leaf in clipped), _is_marker):
            if are_markers:
                parent.extend(_gather_markers(list(run), shared))
            else:
                parent.extend([part for leaf in run for part in simplify(leaf, shared)])
    empty, only_wraps = len(element) == 0, len(element) == 1 and not element.attrib
    return list(element) if empty or only_wraps else [element]


def _unwrap(element: Element) -> list[tuple[str, Element]]:
    """What an element draws, without groups that only wrap. Each part comes with its clip."""
    # A clip moves with its element's transform, so it cannot be taken off such an element.
    clip = "" if "transform" in element.attrib else element.attrib.pop("clip-path", "")
    if element.tag != "g" or element.attrib:
        return [(clip, element)]
    if clip:
        return [(clip, child) for child in element]
    return [leaf for child in element for leaf in _unwrap(child)]


def _is_marker(element: Element) -> bool:
    return element.tag == "use" and element.attrib.keys() - {"style"} == {"href", "x", "y"}


def _look(use: Element) -> tuple[str, str]:
    return use.attrib["href"], use.get("style", "")


def _gather_markers(uses: list[Element], shared: dict[str, Element]) -> list[Element]:
    """Turn each run of equal markers into one polyline."""
    if len(set(map(_look, uses))) > 1 + len(uses) / 2:  # most markers differ: nothing is gained
        return uses
    lines = []
    for (href, style), run in groupby(uses, _look):
        name = "k" + sha1(f"{href}{style}".encode()).hexdigest()[:10]
        shape = shared[href.removeprefix("#")]
        style = "; ".join(filter(None, (style, shape.get("style"))))
        shared[name] = Element("marker", id=name, markerUnits="userSpaceOnUse", overflow="visible")
        outline = {key: value for key, value in shape.attrib.items() if key != "id"}
        SubElement(shared[name], shape.tag, outline, style=style)
        places = [f"{use.get('x')},{use.get('y')}" for use in run]
        # A polyline needs two points. A lone marker gets a second, unmarked one on top of it.
        where = "marker" if len(places) > 1 else "marker-start"
        points = " ".join(places if len(places) > 1 else places * 2)
        lines.append(Element("polyline", points=points, fill="none", style=f"{where}:url(#{name})"))
    return lines
