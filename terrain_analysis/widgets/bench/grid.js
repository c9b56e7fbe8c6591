// One input, which is never redrawn, lies over the selected cell and takes all keys. So the table under it
// can be replaced at any moment without the loss of focus or of what is being typed.
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const PAUSE = 250;

function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function render({ model, el }) {
  const says = make("div", "ta-grid-says"), scroll = make("div", "ta-grid-scroll");
  const table = make("table"), input = make("input", "ta-grid-input");
  says.setAttribute("aria-live", "polite");
  Object.assign(input, { autocomplete: "off", spellcheck: false });
  input.dataset.lmSuppressShortcuts = "true";
  scroll.append(table, input);
  el.classList.add("ta-grid");
  el.append(scroll, says);

  let at = [...model.get("selected")], anchor = at, cells = [], timer;
  let editing = null; // "typed" ends at an arrow key, as in a spreadsheet; "opened" moves the caret.
  let unanswered = [];
  const sheet = () => model.get("sheet");
  const within = ([row, column]) =>
    [Math.max(0, Math.min(row, cells.length - 1)), Math.max(0, Math.min(column, cells[0].length - 1))];
  const range = () => [0, 1].map((axis) => [at[axis], anchor[axis]].sort((a, b) => a - b));
  const inRange = (row, column) =>
    range().every(([low, high], axis) => low <= [row, column][axis] && [row, column][axis] <= high);

  function cell(row, column) {
    const typed = unanswered.findLast((each) => each.places.has(`${row},${column}`));
    return typed ? { text: typed.text, marks: "waiting" } : sheet().rows[row]?.[column] ?? { text: "" };
  }

  function draw() {
    const head = make("thead"), body = make("tbody"), width = sheet().columns.length;
    for (const line of sheet().header) {
      const headings = head.insertRow();
      for (const [text, colSpan, rowSpan, marks] of line)
        headings.appendChild(Object.assign(make("th", marks), { colSpan, rowSpan })).append(make("span", "", text));
    }
    const last = Math.max(sheet().rows.length, ...unanswered.map((each) => each.named + 1));
    cells = Array.from({ length: last + 1 }, (_, row) => {
      const line = body.insertRow();
      return Array.from({ length: width }, (_, column) => {
        const { text, result, marks = "", says = "" } = cell(row, column);
        const box = make("td", `${sheet().columns[column].marks} ${marks}`);
        box.append(make("span", "text", text));
        if (result) box.append(make("span", "result", result));
        if (row === last && !column) box.append(make("span", "prompt", "+ terrain"));
        Object.assign(box.dataset, { row, column });
        box.title = [text, says].filter(Boolean).join("\n");
        return line.appendChild(box);
      });
    });
    table.replaceChildren(head, body);
    [at, anchor] = [within(at), within(anchor)];
    mark();
  }

  function mark() {
    cells.forEach((line, row) => line.forEach((box, column) => {
      box.classList.toggle("ranged", inRange(row, column));
      box.classList.toggle("current", row === at[0] && column === at[1]);
    }));
    const box = cells[at[0]][at[1]].getBoundingClientRect(), page = scroll.getBoundingClientRect();
    const width = Math.max(box.width, editing ? Math.min(input.value.length * 7 + 24, 420) : 0);
    const left = Math.max(0, Math.min(box.left - page.left - scroll.clientLeft, scroll.clientWidth - width));
    Object.assign(input.style, {
      left: `${left + scroll.scrollLeft}px`, top: `${box.top - page.top - scroll.clientTop + scroll.scrollTop}px`,
      width: `${width}px`, height: `${box.height}px`,
    });
    input.classList.toggle("editing", Boolean(editing));
    const place = [cell(at[0], 0).text || "New terrain", sheet().columns[at[1]].name].filter(Boolean).join(" · ");
    input.setAttribute("aria-label", `${place}: ${cell(...at).text}`);
    says.replaceChildren(make("b", "", place), make("span", "", cell(...at).says ?? ""));
  }

  // scrollIntoView would move the notebook too, and knows nothing of the frozen header and names.
  function reveal() {
    const box = cells[at[0]][at[1]].getBoundingClientRect(), page = scroll.getBoundingClientRect();
    const top = page.top + table.tHead.offsetHeight, left = page.left + (at[1] ? cells[0][0].offsetWidth : 0);
    scroll.scrollTop += Math.min(box.top - top, Math.max(0, box.bottom - page.top - scroll.clientHeight));
    scroll.scrollLeft += Math.min(box.left - left, Math.max(0, box.right - page.left - scroll.clientWidth));
  }

  // Plots take a while, so they are asked for only when the hands rest.
  function lookSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => unanswered.length || model.send({ look: at }), PAUSE);
  }

  function select(place, extend = false) {
    at = within(place);
    if (!extend) anchor = at;
    reveal();
    mark();
    lookSoon();
  }

  function send(request, text = "", places = new Set(), named = -1) {
    const ticket = Math.random().toString(36);
    unanswered.push({ ticket, text, places, named });
    model.send({ ...request, ticket });
    draw();
  }

  function fill(text) {
    const [rows, columns] = range(), single = rows[0] === rows[1] && columns[0] === columns[1];
    if (single && text === cell(...at).text) return;
    const places = new Set();
    for (let row = rows[0]; row <= rows[1]; row++)
      for (let column = Math.max(columns[0], single ? 0 : 1); column <= columns[1]; column++) places.add(`${row},${column}`);
    send({ fill: text, rows, columns }, text, places, single && !at[1] ? at[0] : -1);
  }

  function finish(keep = true) {
    const text = input.value.trim(), was = editing;
    [editing, input.value] = [null, ""];
    if (was && keep) fill(text);
    mark();
  }

  function open() {
    [editing, anchor, input.value] = ["opened", at, cell(...at).text];
    mark();
  }

  function tab(backwards) {
    const width = cells[0].length, next = at[0] * width + at[1] + (backwards ? -1 : 1);
    // Past either end, Tab leaves the grid.
    if (next < 0 || next > (cells.length - 1) * width) return false;
    select([Math.floor(next / width), next % width]);
    return true;
  }

  function pressed({ key, shiftKey, ctrlKey, metaKey }) {
    const command = ctrlKey || metaKey, step = STEPS[key];
    if (key === "Tab") return finish(), tab(shiftKey);
    if (key === "Enter" && editing) finish(), select([at[0] + (shiftKey ? -1 : 1), at[1]]);
    else if (key === "Escape") editing ? finish(false) : input.blur();
    else if (step && editing !== "opened") {
      finish();
      select(at.map((place, axis) => place + step[axis] * (command ? 1000 : 1)), shiftKey);
    } else if (editing) return false;
    else if (key === "Enter" || key === "F2") open();
    else if (key === "Delete" || key === "Backspace") fill("");
    else if (key === "Home" || key === "End") select([at[0], key === "End" ? 1000 : 0], shiftKey);
    else if (command && /^[zy]$/i.test(key)) send({ step: /y/i.test(key) || shiftKey ? 1 : -1 });
    else return false;
    return true;
  }

  function copy(event) {
    if (editing) return;
    const [[top, bottom], [left, right]] = range();
    const lines = cells.slice(top, bottom + 1).map((line, down) =>
      line.slice(left, right + 1).map((_, across) => cell(top + down, left + across).text).join("\t"));
    event.clipboardData.setData("text/plain", lines.join("\n"));
    event.preventDefault();
    if (event.type === "cut") fill("");
  }

  const placeOf = (event) => {
    const box = event.target.closest("td");
    return box && [Number(box.dataset.row), Number(box.dataset.column)];
  };
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (!event.isComposing && pressed(event)) event.preventDefault();
  });
  input.addEventListener("input", () => ((editing ??= "typed"), mark()));
  input.addEventListener("blur", () => document.hasFocus() && finish());
  input.addEventListener("copy", copy);
  input.addEventListener("cut", copy);
  input.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, ""), isBlock = /[\t\n]/.test(text);
    if (editing && !isBlock) return;
    event.preventDefault();
    finish(false);
    isBlock ? send({ paste: text, at: range().map(([low]) => low) }) : fill(text.trim());
  });
  let dragging = false;
  table.addEventListener("mousedown", (event) => {
    const place = placeOf(event);
    if (!place || event.button) return;
    event.preventDefault();
    event.stopPropagation();
    finish();
    input.focus({ preventScroll: true });
    select(place, event.shiftKey);
    dragging = event.detail < 2;
    if (!dragging) open();
  });
  table.addEventListener("mousemove", (event) => {
    dragging &&= event.buttons === 1;
    const place = dragging && placeOf(event);
    if (place && String(place) !== String(at)) select(place, true);
  });
  scroll.addEventListener("scroll", mark);
  const resized = new ResizeObserver(mark);
  model.on("change:sheet", () => {
    const answered = unanswered.findIndex((each) => each.ticket === sheet().ticket);
    unanswered = unanswered.slice(answered + 1);
    draw();
    if (answered >= 0) lookSoon();
  });
  model.on("msg:custom", ({ go }) => {
    finish();
    select(go);
  });
  draw();
  resized.observe(scroll);
  return () => resized.disconnect();
}

export default { render };
