// Appended to send_file.js.
// Other HTML, such as an editor's coloured lines, holds no more than its text and loses the alignment.
const TELLS_MORE = /<(table|tr|sup)\b|vertical-align:\s*super/i;
const EMBEDDED_PICTURE = /data:image\/[^"')\s]+/g;

function render({ model, el }) {
  const id = `ta-paste-${Math.random().toString(36).slice(2)}`;
  el.classList.add("jupyter-widgets", "ta-paste");
  el.innerHTML = `<label class="widget-label" for="${id}">Paste</label>
    <textarea id="${id}" placeholder="The chart with its legend,&#10;or a screenshot" spellcheck="false"></textarea>
    <div class="ta-hint" hidden>Its merged cells and raised marks are kept.</div>`;
  const [, box, hint] = el.children;
  const send = fileSender(model, el);
  let pastedHtml = "";
  const draw = () => {
    if (box.value !== model.get("value") && document.activeElement !== box) box.value = model.get("value");
    hint.hidden = !model.get("html");
  };
  box.addEventListener("paste", (event) => {
    const [text, html] = ["text/plain", "text/html"].map((type) => event.clipboardData.getData(type));
    const file = event.clipboardData.files[0];
    // A spreadsheet puts a picture of the cells on the clipboard too.
    if (file && !TELLS_MORE.test(html) && (!text.trim() || text.includes(file.name))) {
      event.preventDefault();
      return send(file, file.name === "image.png" ? "screenshot.png" : file.name);
    }
    const rest = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
    pastedHtml = !rest.trim() && TELLS_MORE.test(html) ? html.replace(EMBEDDED_PICTURE, "") : "";
  });
  box.addEventListener("input", () => {
    model.set("value", box.value);
    model.set("html", pastedHtml);
    model.save_changes();
    pastedHtml = "";
  });
  model.on("change:value", draw);
  model.on("change:html", draw);
  draw();
}

export default { render };
