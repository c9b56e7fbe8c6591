// What a whole widget needs of the page that it stands in. It has no look of its own.
const GRACE_MILLISECONDS = 1500; // a dropped connection often comes straight back

function render({ model, el }) {
  el.hidden = true;
  const kernel = model.widget_manager.kernel;
  const notice = Object.assign(document.createElement("div"), { className: "ta-message error ta-gone", role: "alert" });
  let restarted = false;
  let timer;

  const show = () => {
    const frame = el.closest(".ta");
    if (!frame || frame.parentElement.closest(".ta")) return;
    const gone = restarted || kernel.isDisposed || kernel.connectionStatus !== "connected";
    notice.textContent = model.get("gone");
    frame.classList.toggle("ta-cut-off", gone);
    for (const child of frame.children) child.inert = gone && child !== el;
    el.hidden = !gone;
    el.replaceChildren(...(gone ? [notice] : []));
  };
  const changed = () => {
    restarted ||= ["restarting", "autorestarting", "dead"].includes(kernel.status);
    clearTimeout(timer);
    timer = setTimeout(show, kernel.connectionStatus === "connected" ? 0 : GRACE_MILLISECONDS);
  };
  const signals = kernel ? [kernel.connectionStatusChanged, kernel.statusChanged, kernel.disposed] : [];
  for (const signal of signals) signal.connect(changed);

  // Outside a text box, JupyterLab takes a key for its shortcuts unless the focused element itself says no.
  const keepKeys = ({ target }) => {
    if (target.matches?.(".ta :read-only")) target.dataset.lmSuppressShortcuts = "true";
  };
  document.addEventListener("focusin", keepKeys);
  return () => {
    document.removeEventListener("focusin", keepKeys);
    for (const signal of signals) signal.disconnect(changed);
  };
}

export default { render };
