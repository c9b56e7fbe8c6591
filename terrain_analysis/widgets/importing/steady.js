// Appended to the kit's clickable.js, whose export is renamed `clickable`.
function renderSteady({ model, el }) {
  clickable.render({ model, el });
  let place = [0, 0];
  // scrollIntoView would move the notebook too.
  const follow = () => {
    const cell = el.querySelector(".picked");
    if (!cell || cell.closest(".head")) return;
    const [picked, box] = [cell.getBoundingClientRect(), el.getBoundingClientRect()];
    const head = cell.closest("table").querySelector(".head, th")?.getBoundingClientRect(); // it is sticky
    if (picked.top < Math.max(box.top, head?.bottom ?? 0) - 2 || picked.bottom > box.bottom + 2)
      el.scrollTop += picked.top - box.top - box.height / 2;
    if (picked.left < box.left || picked.right > box.right) el.scrollLeft += picked.left - box.left - box.width / 3;
  };
  el.addEventListener("scroll", () => (place = [el.scrollLeft, el.scrollTop]));
  model.on("change:value", () => {
    if (model.get("picked")) el.scrollTo(...place);
    follow();
  });
  model.on("change:picked", follow);
}

export default { render: renderSteady };
