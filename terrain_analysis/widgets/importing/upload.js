// ipywidgets' FileUpload sends a file as one message. The server drops the connection at 10 MiB, so this
// sends it in pieces, and sends nothing of a file that the reader would refuse for its size.
const PIECE = 1 << 20;

function render({ model, el }) {
  el.classList.add("ta-upload");
  el.innerHTML = `<label><input type="file" aria-label="Upload a file"><b>Upload a file</b>
    <span>or drop it here: a spreadsheet, Word, PDF, HTML or text file, or a profile</span></label>`;
  const input = el.querySelector("input");
  const send = async (file) => {
    if (!file) return;
    const about = { name: file.name, size: file.size };
    if (file.size > model.get("limit")) return model.send(about);
    el.classList.add("waiting");
    try {
      const content = await file.arrayBuffer();
      for (let start = 0; start === 0 || start < file.size; start += PIECE)
        model.send({ ...about, start }, undefined, [content.slice(start, start + PIECE)]);
    } catch {
      model.send(about);
    }
  };
  input.addEventListener("change", async () => {
    await send(input.files[0]);
    input.value = ""; // or the same file, once mended, could not be picked again
  });
  for (const type of ["dragover", "dragleave", "drop"])
    el.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      el.classList.toggle("over", type === "dragover");
      if (type === "drop") send(event.dataTransfer.files[0]);
    });
  model.on("msg:custom", () => el.classList.remove("waiting"));
}

export default { render };
