// A sheet holds one picture: an <svg> for each panel, filled from a list of SVG fragments.
// Fragments that two pictures share are left alone. The others are reshaped in place where
// possible, because a browser redraws a changed attribute much faster than a new element.
function sheet(element, panels, source) {
  // The shadow root keeps the sheet's ids to itself, and the page's style rules out.
  element.attachShadow({ mode: "open" }).append(...panels);
  const parser = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  let drawn = panels.map(() => []);

  const alike = (a, b) =>
    a.nodeName === b.nodeName && a.id === b.id && a.classList?.value === b.classList?.value;

  function parse(fragment) {
    parser.innerHTML = source(fragment);
    return parser.removeChild(parser.firstChild);
  }

  function reshape(node, model) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    for (const { name } of [...(node.attributes ?? [])])
      if (!model.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of model.attributes ?? [])
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    refill(node, [...model.childNodes]);
  }

  // Each of `models` is either a child of `parent` that stays, or a new node to imitate.
  function refill(parent, models) {
    const staying = new Set(models.filter((model) => model.parentNode === parent));
    const rest = [...parent.childNodes];
    const drop = (count) => rest.splice(0, count).forEach((node) => node.remove());
    for (const model of models) {
      const place = staying.has(model)
        ? rest.indexOf(model)
        : rest.findIndex((node) => staying.has(node) || alike(node, model));
      if (place < 0 || (rest[place] !== model && staying.has(rest[place]))) {
        parent.insertBefore(model, rest[0] ?? null);
        continue;
      }
      drop(place);
      const node = rest.shift();
      if (node !== model) reshape(node, model);
    }
    drop(rest.length);
  }

  function draw(frame) {
    panels.forEach((svg, i) => {
      const unused = [...drawn[i]];
      const models = frame.panels[i].map((fragment) => {
        const place = unused.indexOf(fragment);
        if (place < 0) return parse(fragment);
        unused[place] = null;
        return svg.childNodes[place];
      });
      refill(svg, models);
    });
    drawn = frame.panels;
  }

  return { element, draw, holds: (frame) => frame.panels === drawn };
}
