// Appended to the kit's clickable.js, whose export is renamed `clickable`.
function renderSteady({ model, el }) {
  clickable.render({ model, el });
  let place = [0, 0];
  // scrollIntoView would move the notebook too.
  const follow = () => {
    const picked = el.querySelector(".picked")?.getBoundingClientRect();
    const box = el.getBoundingClientRect();
    if (!picked) return;
    if (picked.top < box.top || picked.bottom > box.bottom) el.scrollTop += picked.top - box.top - box.height / 3;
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
