function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-button ta-download";
  button.textContent = model.get("description");
  button.title = `Download as ${model.get("description")}`;
  // Every view of the widget hears the answer. Only the one that asked saves it.
  let ticket = null;
  button.addEventListener("click", () => {
    ticket = Math.random().toString(36);
    button.classList.add("waiting");
    model.send({ ticket });
  });
  model.on("msg:custom", (answer, buffers) => {
    if (answer.ticket !== ticket) return;
    button.classList.remove("waiting");
    if (!answer.name) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(buffers));
    link.download = answer.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
  el.classList.add("ta-fixed");
  el.append(button);
}

export default { render };
