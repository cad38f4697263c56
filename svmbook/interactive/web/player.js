// Shows frames in a figure. A frame is a caption and, for each panel, a list of SVG fragments.
// Only the fragments that differ from the frame before are taken out or put in.
function player(figure) {
  const caption = figure.querySelector("[aria-live]");
  const parser = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const panels = [...figure.querySelectorAll("svg")].map((svg) => ({ svg, nodes: new Map() }));

  function showPanel({ svg, nodes }, fragments, source) {
    const wanted = new Set();
    for (const fragment of fragments) {
      if (!nodes.has(fragment)) {
        parser.innerHTML = source(fragment);
        nodes.set(fragment, parser.firstChild);
      }
      const node = nodes.get(fragment);
      wanted.add(wanted.has(node) ? node.cloneNode(true) : node);
    }
    for (const node of [...svg.children]) if (!wanted.has(node)) node.remove();
    let next = svg.firstChild;
    for (const node of wanted) {
      if (node === next) next = next.nextSibling;
      else svg.insertBefore(node, next);
    }
  }

  return (frame, source = (fragment) => fragment) => {
    frame.panels.forEach((fragments, i) => showPanel(panels[i], fragments, source));
    caption.textContent = frame.caption;
    caption.classList.toggle("explore-failed", Boolean(frame.failed));
  };
}
