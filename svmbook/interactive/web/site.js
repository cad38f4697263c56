// On the site: look up the frame that the native inputs point at.
function connect(figure) {
  const { fragments, frames, labels } = JSON.parse(figure.querySelector("script").textContent);
  const inputs = [...figure.querySelectorAll("input, select")];
  const show = player(figure);
  const place = (input) =>
    input.type === "checkbox" ? Number(input.checked) : (input.selectedIndex ?? Number(input.value));

  function update() {
    inputs.forEach((input, i) => {
      const text = labels[i][place(input)];
      if (input.type !== "range" || input.nextSibling.textContent === text) return;
      input.nextSibling.firstChild.data = text;
      input.setAttribute("aria-valuetext", `${input.previousSibling.textContent} = ${text}`);
    });
    show(frames[inputs.map(place).join()], (number) => fragments[number]);
  }

  figure.addEventListener("input", update);
  // The theme turns the page on the arrow keys; inside a figure they belong to the control.
  figure.addEventListener("keydown", (e) => e.key.startsWith("Arrow") && e.stopPropagation());
  for (const input of inputs) input.disabled = false;
  update();
}

addEventListener("DOMContentLoaded", () => document.querySelectorAll(".explore").forEach(connect));
