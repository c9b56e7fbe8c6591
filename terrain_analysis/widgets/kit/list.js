// A native <select>, which every browser lets the keyboard work, and a search box for a long one.
const LONG = 12;
const MOST_MATCHES = 9;
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();

function render({ model, el }) {
  const several = Array.isArray(model.get("index"));
  const id = `ta-list-${Math.random().toString(36).slice(2)}`;
  el.classList.add("jupyter-widgets", "ta-list");
  el.innerHTML = `<label class="widget-label" for="${id}"></label><select id="${id}"></select>
    <input type="search" placeholder="search" aria-label="Search the list" autocomplete="off">
    <div class="ta-matches" role="listbox" hidden></div>`;
  const [label, select, search, popup] = el.children;
  select.multiple = several;
  if (several) select.size = model.get("rows");
  let matches = [];
  let current = 0;

  const picked = () => [model.get("index") ?? []].flat();
  const send = (indexes) => {
    model.set("index", several ? indexes : indexes[0]);
    model.save_changes();
  };
  const showPicked = () => {
    select.selectedIndex = -1;
    for (const index of picked()) if (select.options[index]) select.options[index].selected = true;
    select.title = several ? "" : (select.selectedOptions[0]?.text ?? "");
  };
  const showMatches = () => {
    const words = plain(search.value).split(/\s+/).filter(Boolean);
    const holds = (option) => words.every((word) => plain(option.text).includes(word));
    const starts = (option) => plain(option.text).startsWith(words[0]);
    matches = words.length ? [...select.options].filter(holds).sort((a, b) => starts(b) - starts(a)) : [];
    current = Math.max(0, Math.min(current, matches.length - 1));
    const first = Math.max(0, current - MOST_MATCHES + 1);
    const lines = matches.slice(first, first + MOST_MATCHES).map((option) => {
      const line = Object.assign(document.createElement("div"), { textContent: option.text, role: "option" });
      line.ariaSelected = option === matches[current];
      line.classList.toggle("picked", option.selected);
      line.addEventListener("mousedown", (event) => {
        event.preventDefault(); // keeps the focus in the search box
        take(option, event);
      });
      return line;
    });
    const more = matches.length - first - lines.length;
    const advice = several ? "Enter picks it. Shift+Enter adds it." : "";
    const note = matches.length ? `${more ? `${more} more. ` : ""}${advice}` : "Nothing matches.";
    const foot = Object.assign(document.createElement("p"), { textContent: note, hidden: !note });
    popup.replaceChildren(...lines, foot);
    popup.hidden = !words.length;
  };
  const endSearch = () => {
    search.value = "";
    showMatches();
  };
  const take = (option, event) => {
    const adds = several && (event.shiftKey || event.ctrlKey || event.metaKey);
    const others = adds ? picked().filter((index) => index !== option.index) : [];
    send(adds && option.selected ? others : [...others, option.index].sort((a, b) => a - b));
    if (several) select.scrollTop = option.offsetTop - select.options[0].offsetTop - select.clientHeight / 2;
    endSearch();
  };
  const draw = () => {
    const labels = model.get("_options_labels");
    const keys = model.get("_option_keys");
    select.replaceChildren(...labels.map((text, n) => Object.assign(new Option(text, keys[n]), { title: text })));
    label.textContent = model.get("description");
    select.disabled = search.disabled = model.get("disabled");
    search.hidden = labels.length <= LONG;
    showPicked();
    showMatches();
  };

  select.addEventListener("change", () => send([...select.selectedOptions].map((option) => option.index)));
  search.addEventListener("input", () => {
    current = 0;
    showMatches();
  });
  search.addEventListener("blur", endSearch);
  search.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) current += step;
    else if (event.key === "Enter" && matches[current]) take(matches[current], event);
    else if (event.key === "Escape") search.value = "";
    else return;
    event.preventDefault();
    event.stopPropagation();
    showMatches();
  });
  for (const name of ["_options_labels", "_option_keys", "description", "disabled"]) model.on(`change:${name}`, draw);
  model.on("change:index", showPicked);
  draw();
}

export default { render };
