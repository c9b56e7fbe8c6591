// A page's picture. A drag asks for a region, and a click for the cell that is printed there.
const LEAST_DRAG_PIXELS = 8;

function render({ model, el }) {
  el.classList.add("ta-page-view");
  el.innerHTML = `<div><img alt="The page" draggable="false"><div class="region"></div><div class="cell"></div></div>`;
  const sheet = el.firstChild;
  const [image, region, cell] = sheet.children;
  const place = (box, sides) => {
    box.hidden = !sides?.length;
    if (box.hidden) return;
    const [left, top, right, bottom] = sides.map((share) => share * 100);
    box.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
  };
  const draw = () => {
    if (model.get("picture") && image.getAttribute("src") !== model.get("picture")) image.src = model.get("picture");
    place(region, model.get("region"));
    place(cell, model.get("cell"));
  };
  const share = (event) => {
    const box = image.getBoundingClientRect();
    const shares = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    return shares.map((each) => Math.round(Math.min(1, Math.max(0, each)) * 1e4) / 1e4);
  };
  let start = null;
  const dragged = (event) => {
    const [[x0, y0], [x1, y1]] = [start, share(event)];
    const least = Math.min(Math.abs(x1 - x0) * image.width, Math.abs(y1 - y0) * image.height);
    return least < LEAST_DRAG_PIXELS ? null : [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  };
  sheet.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    start = share(event);
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => start && place(region, dragged(event) ?? model.get("region")));
  sheet.addEventListener("pointerup", (event) => {
    if (!start) return;
    const sides = dragged(event);
    model.send(sides ? { region: sides } : { point: start });
    start = null;
  });
  for (const name of ["picture", "region", "cell"]) model.on(`change:${name}`, draw);
  draw();
}

export default { render };
