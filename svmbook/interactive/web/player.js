// Shows frames in a figure. A frame is a caption and, for each panel, a list of SVG fragments.
// Fragments that two frames share are left alone. The others are reshaped in place where possible,
// because a browser redraws a changed attribute much faster than a new element.
function player(figure) {
  const caption = figure.querySelector("[aria-live]");
  const parser = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const panels = [...figure.querySelectorAll("svg")].map((svg) => ({ svg, shown: [] }));

  function reshape(node, model) {
    const alike =
      node?.nodeName === model.nodeName &&
      node.id === model.id &&
      node.childNodes.length === model.childNodes.length &&
      node.attributes?.length === model.attributes?.length &&
      [...(model.attributes ?? [])].every(({ name }) => node.hasAttribute(name));
    if (!alike) {
      node?.replaceWith(model);
      return model;
    }
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    for (const { name, value } of model.attributes ?? [])
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    [...model.childNodes].forEach((child, i) => reshape(node.childNodes[i], child));
    return node;
  }

  function showPanel(panel, fragments, source) {
    const { svg, shown } = panel;
    const spare = [...svg.children];
    const take = (place) => spare.splice(place, 1, null)[0];
    const kept = fragments.map((fragment) => {
      const place = shown.findIndex((old, i) => old === fragment && spare[i]);
      return place < 0 ? null : take(place);
    });
    const others = spare.filter(Boolean);
    const nodes = kept.map((node, i) => {
      if (node) return node;
      parser.innerHTML = source(fragments[i]);
      return reshape(others.shift(), parser.removeChild(parser.firstChild));
    });
    for (const node of others) node.remove();
    let next = svg.firstChild;
    for (const node of nodes) {
      if (node === next) next = next.nextSibling;
      else svg.insertBefore(node, next);
    }
    panel.shown = fragments;
  }

  return (frame, source = (fragment) => fragment) => {
    frame.panels.forEach((fragments, i) => showPanel(panels[i], fragments, source));
    caption.textContent = frame.caption;
    caption.classList.toggle("explore-failed", Boolean(frame.failed));
  };
}
