// Back closes a dialog, and not the page under it. For that, a dialog adds a step to the browser's history.

let stepAt = null; // the address of that step, while it is the present one

export function addStepBack() {
  if (stepAt !== location.href) history.pushState({ ...history.state, isOverPage: true }, "");
  stepAt = location.href;
}

export function listenForBack() {
  addEventListener("popstate", () => {
    const hasLeftStep = stepAt === location.href;
    stepAt = history.state?.isOverPage ? location.href : null;
    if (!hasLeftStep) return;
    const open = [...document.querySelectorAll("dialog[open]")];
    // The step outlives a dialog that is closed by its button, since taking it back could overtake a link.
    if (!open.length) return history.back();
    // As on Escape, a dialog with unsaved work may refuse.
    if (open.at(-1).dispatchEvent(new Event("cancel", { cancelable: true }))) open.pop().close();
    if (open.length) addStepBack();
  });
}
