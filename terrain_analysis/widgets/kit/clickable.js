function render({ model, el }) {
  el.classList.add("ta-scroll");
  const highlight = () => {
    for (const each of el.querySelectorAll("[data-key]"))
      each.classList.toggle("picked", each.dataset.key === model.get("picked"));
  };
  // scrollIntoView would move the notebook too.
  const reveal = () => {
    const marked = el.querySelector(".marked")?.getBoundingClientRect();
    const box = el.getBoundingClientRect();
    const picked = el.querySelector(".picked")?.getBoundingClientRect();
    if (picked && picked.bottom > box.bottom) el.scrollTop += picked.bottom - box.bottom + 40;
    if (marked && marked.right > box.right) el.scrollLeft += marked.right - box.right + 40;
  };
  const draw = () => {
    el.innerHTML = model.get("value");
    el.scrollTo(0, 0);
    highlight();
    requestAnimationFrame(reveal);
  };
  const pick = (event) => {
    const key = event.target.closest("[data-key]")?.dataset.key;
    if (key === undefined || (event.type === "keydown" && event.key !== "Enter")) return;
    if (event.type === "keydown") event.stopPropagation();
    model.set("picked", key);
    model.save_changes();
  };
  el.addEventListener("click", pick);
  el.addEventListener("keydown", pick);
  model.on("change:value", draw);
  model.on("change:picked", highlight);
  draw();
}

export default { render };
