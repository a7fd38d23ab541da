// The buttons for a next step that the server names.

import { h } from "../dom.js";
import { modelLink, subjectLink } from "../links.js";

const LABELS = {
  files: "Add files",
  build: "Build with your model",
  model: "Set a model",
  proposals: "See the proposals",
};

export function stepButtons(name, { actions }, selector = "") {
  const address = (action) => (action === "model" ? modelLink : subjectLink(name, action));
  return actions.map((action) => h(`a.button${selector}`, { href: address(action) }, LABELS[action]));
}
