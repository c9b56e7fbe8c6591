const SVG = "http://www.w3.org/2000/svg";
const LAYOUT = `
  <div class="ta-map-view">
    <div class="ta-map-scroll" tabindex="0" role="application">
      <div class="ta-map-sheet"><svg class="ground"></svg><svg class="reach"></svg>
        <svg class="marks"><g class="trail"></g><polyline class="stroke"></polyline></svg>
        <svg class="pointer"><g class="hexes"></g></svg></div>
    </div>
    <div class="ta-map-zoom"><button title="Zoom in">+</button><button title="Zoom out">−</button></div>
  </div>
  <div class="ta-map-receipt" aria-live="polite"></div>`;
const MOST_LINES = 18;

function add(parent, tag, className, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  child.textContent = text;
  return child;
}

function render({ model, el }) {
  el.classList.add("ta-map-board");
  el.innerHTML = LAYOUT;
  const [scroll, paper, pointer, trail, hexes, brush, receipt] = [
    ".ta-map-scroll", ".ta-map-sheet", ".pointer", ".trail", ".hexes", ".stroke", ".ta-map-receipt",
  ].map((selector) => el.querySelector(selector));
  // The pictures lie on one another, so that a hover repaints only the lightest.
  const [groundLayer, reachLayer] = paper.children;
  let hovered = null;
  let stroke = null;
  let zoom = 1;

  const outline = (index) => {
    const { centres, corners } = model.get("sheet");
    return corners.map(([x, y]) => `${centres[index][0] + x},${centres[index][1] + y}`).join(" ");
  };

  const drawSheet = () => {
    const { box, numbers, holes } = model.get("sheet");
    if (!box) return;
    for (const layer of paper.children) layer.setAttribute("viewBox", box.join(" "));
    paper.style.setProperty("--shape", box[2] / box[3]);
    hexes.replaceChildren();
    const absent = new Set(holes);
    numbers.forEach((number, index) => {
      if (absent.has(index)) return;
      const hex = hexes.appendChild(document.createElementNS(SVG, "polygon"));
      hex.setAttribute("points", outline(index));
      Object.assign(hex.dataset, { hex: number, index });
    });
    hovered = null;
    setZoom(1);
  };

  const drawGround = () => {
    groundLayer.innerHTML = model.get("ground").svg ?? "";
  };

  const drawReach = () => {
    reachLayer.innerHTML = model.get("reach").svg ?? "";
    scroll.setAttribute("aria-label", model.get("about"));
    drawRoute();
  };

  const drawRoute = () => {
    const { centres, numbers } = model.get("sheet");
    const reach = model.get("reach");
    receipt.replaceChildren();
    trail.innerHTML = "";
    // A smaller map's parts arrive one by one, while the old hex is still pointed at.
    if (hovered === null || hovered >= numbers.length || reach.before?.length !== numbers.length) {
      add(receipt, "h4", "", "Route");
      add(receipt, "div", "ta-hint", `Point at a hex for the cheapest route to it, and click to make it the ${reach.aim}. ` +
        "The arrow keys and Enter do the same.");
      return;
    }
    const path = [hovered];
    while (reach.before[path[0]] >= 0) path.unshift(reach.before[path[0]]);
    const points = path.map((index) => centres[index]).join(" ");
    const line = `<polyline class="casing" points="${points}"/><polyline class="line" points="${points}"/>`;
    trail.innerHTML = `${model.get("painting") || reach.aim === "goal" ? "" : line}<polygon points="${outline(hovered)}"/>`;
    add(receipt, "h4", "", `${numbers[reach.start]} to ${numbers[hovered]}`);
    const why = reach.why[reach.outcomes[hovered]];
    const turns = reach.turns[hovered];
    const answer = `${reach.costs[hovered]} ${reach.points}` + (turns > 0 ? `, turn ${turns}` : "");
    const said = why ? "Out of reach" : hovered === reach.start ? "The start" : answer;
    // The fewest turns may be by another path than the one that is drawn.
    add(add(receipt, "div", "answer", said), "span", "ta-hint", turns > 1 ? " at best" : "");
    add(receipt, "div", "ta-hint", model.get("ground").holds[hovered] + (why ? `: ${why}.` : ""));
    writeSteps(path.slice(1), reach, numbers);
  };

  // A run of equal steps is one line.
  const writeSteps = (path, reach, numbers) => {
    const runs = [];
    for (const index of path) {
      const price = reach.prices[reach.steps[index]];
      const last = runs.at(-1);
      if (last?.price.what === price.what && last.price.cost === price.cost) {
        Object.assign(last, { index, count: last.count + 1 });
      } else runs.push({ price, index, count: 1 });
    }
    if (runs.length > MOST_LINES) add(receipt, "div", "ta-hint", "The last steps:");
    const table = add(receipt, "table", "");
    for (const { price, index, count } of runs.slice(-MOST_LINES)) {
      const line = add(table, "tr", "");
      add(line, "td", "ta-hint", numbers[index]);
      const what = add(line, "td", "", price.what);
      if (price.also) add(what, "div", "ta-hint", price.also);
      add(line, "td", "figure", `${count > 1 ? `${count} × ` : ""}${price.cost}${price.unsure ? "?" : ""}`);
    }
    if (runs.some((run) => run.price.unsure)) add(receipt, "div", "ta-hint", "? A stand-in, or a cell in doubt.");
  };

  const hover = (index) => {
    if (index === hovered) return;
    hovered = index;
    drawRoute();
  };

  const choose = (index) => {
    const { centres, numbers, units } = model.get("sheet");
    if (model.get("painting")) model.send({ stroke: [centres[index].map((value) => value / units)] });
    else model.send({ start: numbers[index] });
  };

  const extend = (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(pointer.getScreenCTM().inverse());
    stroke.push([at.x, at.y]);
    brush.setAttribute("points", stroke.join(" "));
  };

  const finish = () => {
    if (!stroke) return;
    model.send({ stroke: stroke.map((point) => point.map((value) => value / model.get("sheet").units)) });
    stroke = null;
    brush.setAttribute("points", "");
  };

  const setZoom = (wanted) => {
    const [x, y] = [scroll.clientWidth / 2, scroll.clientHeight / 2];
    const next = Math.min(Math.max(wanted, 1), 32);
    const place = [(scroll.scrollLeft + x) * next / zoom - x, (scroll.scrollTop + y) * next / zoom - y];
    paper.style.setProperty("--zoom", (zoom = next));
    scroll.scrollTo(...place);
  };

  hexes.addEventListener("pointerover", (event) => hover(Number(event.target.dataset.index)));
  hexes.addEventListener("click", (event) => {
    if (!model.get("painting") && event.target.dataset.index) choose(Number(event.target.dataset.index));
  });
  pointer.addEventListener("pointerdown", (event) => {
    if (!model.get("painting") || event.button !== 0) return;
    stroke = [];
    extend(event);
  });
  pointer.addEventListener("pointermove", (event) => stroke && extend(event));
  for (const name of ["pointerup", "pointerleave", "pointercancel"]) pointer.addEventListener(name, finish);

  scroll.dataset.lmSuppressShortcuts = "true";
  scroll.addEventListener("keydown", (event) => {
    const { numbers, columns, holes } = model.get("sheet");
    const rows = numbers.length / columns;
    const at = hovered ?? model.get("reach").start;
    const step = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -rows, ArrowRight: rows }[event.key];
    let next = at + step;
    while (holes.includes(next)) next += step;
    const inLine = Math.abs(step) === rows || Math.floor(next / rows) === Math.floor(at / rows);
    if (event.key === "Enter") choose(at);
    else if (step === undefined) return;
    else if (numbers[next] && inLine) hover(next);
    event.preventDefault();
    event.stopPropagation();
  });
  const [closer, further] = el.querySelectorAll(".ta-map-zoom button");
  closer.addEventListener("click", () => setZoom(zoom * 1.5));
  further.addEventListener("click", () => setZoom(zoom / 1.5));

  const setMode = () => el.classList.toggle("painting", model.get("painting"));
  model.on("change:sheet", drawSheet);
  model.on("change:ground", drawGround);
  model.on("change:ground", drawRoute);
  model.on("change:reach", drawReach);
  model.on("change:painting", setMode);
  for (const draw of [drawSheet, drawGround, drawReach, setMode]) draw();
}

export default { render };
