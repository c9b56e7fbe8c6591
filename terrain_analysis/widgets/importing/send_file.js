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
  // A file that is given while another is still being read waits its turn.
  const waiting = [];
  const sendNext = () => {
    [file, name] = waiting.shift() ?? [null, ""];
    el.classList.toggle("waiting", Boolean(file));
    if (file) sendFrom(0);
  };
  model.on("msg:custom", (answer) => (file && answer.next ? sendFrom(answer.next) : sendNext()));
  return (given, called = given?.name) => {
    if (given) waiting.push([given, called]);
    if (!file) sendNext();
  };
}

