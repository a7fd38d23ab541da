// A paper's text with its figures, and an answer beside its key.

import { loadPicture, ofSubject } from "../api.js";
import { button, h, openDialog, side } from "../dom.js";
import { enlargeable } from "../pictures/viewer.js";
import { inline, rich } from "../rich.js";

const loader = (name, file) => (image) => loadPicture(image, ofSubject(name, "/papers/picture"), { file });

function picture(name, file) {
  const image = h("img.paper-figure", { alt: "A figure or a page, as it is printed" });
  return enlargeable(image, loader(name, file), (error) => h("p.muted", error.message));
}

export function pageButton(name, { pages }) {
  const shown = () => h("div.stack.close", pages.map((file) => picture(name, file)));
  return pages.length > 0 && button(".link", "See the page", () => openDialog("As it is printed", shown()));
}

export function printed(name, { text, figures, lacks_figure: lacksFigure }) {
  return [
    text.length > 0 && rich(text, name),
    figures.map((file) => h("div", picture(name, file))),
    lacksFigure &&
      h("p.notice.warning", "It has a picture that can't be shown here. See it in the file itself."),
  ];
}

export const scene = (name, question) =>
  question.scene.length > 0 &&
  h(
    "div.stack.close",
    question.scene.map((one) => printed(name, one)),
  );

export function answerAndKey(name, { words, key }) {
  const yours = side("", "Your answer", "", h("p.typed", { dir: "auto" }, words || "None."));
  const theirs =
    key && side(".key", "Key", inline(key.origin, name), printed(name, key), pageButton(name, key));
  return h(key?.figures.length ? "div.stack.close" : "div.pair", yours, theirs);
}

export const listedChoices = (name, { choices }) =>
  choices.some(({ text }) => text.length) &&
  h(
    "ul.muted",
    choices.map(({ letter, text }) => h("li", `${letter}. `, inline(text, name))),
  );
