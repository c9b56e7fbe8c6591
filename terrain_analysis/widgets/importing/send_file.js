// ipywidgets' FileUpload sends a file as one message, and the server drops the connection at 10 MiB. This sends
// a piece each time the kernel asks for one, and nothing of a file that the reader would refuse for its size.
const PIECE = 4 << 20;

function fileSender(model, el) {
  let file = null;
  let name = "";
  const sendFrom = async (start) => {
    const about = { name, size: file.size };
    el.style.setProperty("--sent", `${(100 * start) / (file.size || 1)}%`);
    if (file.size > model.get("limit")) return model.send(about);
    try {
      model.send({ ...about, start }, undefined, [await file.slice(start, start + PIECE).arrayBuffer()]);
    } catch {
      model.send(about);
    }
  };
  model.on("msg:custom", (answer) => {
    if (file && answer.next) return sendFrom(answer.next);
    file = null;
    el.classList.remove("waiting");
  });
  return (given, called = given?.name) => {
    if (!given || file) return;
    [file, name] = [given, called];
    el.classList.add("waiting");
    sendFrom(0);
  };
}

