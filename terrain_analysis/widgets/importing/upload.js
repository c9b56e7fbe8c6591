// Appended to send_file.js.
function render({ model, el }) {
  el.classList.add("ta-upload");
  el.innerHTML = `<label><input type="file" aria-label="Upload a file"><b>Upload a file</b>
    <span>or drop it here: a picture, rulebook, VASSAL module, spreadsheet, document or profile</span></label>`;
  const input = el.querySelector("input");
  const send = fileSender(model, el);
  input.addEventListener("change", () => {
    send(input.files[0]);
    input.value = ""; // or the same file, once mended, could not be picked again
  });
  for (const type of ["dragover", "dragleave", "drop"])
    el.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      el.classList.toggle("over", type === "dragover");
      if (type === "drop") send(event.dataTransfer.files[0]);
    });
}

export default { render };
