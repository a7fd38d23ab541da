// A new subject, from uploaded files.

import { field, h } from "../dom.js";
import { uploader } from "../subject/upload.js";

const LONGEST_NAME = 60;
// The server never sees a name with a slash, or of dots alone, as a name: it reads as part of the address.
const NOT_A_NAME = /[/\\]|^\./;

export function newSubject({ signal }) {
  const name = h("input", {
    type: "text",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    "data-focus": true,
  });

  /** A name that is only suggested waits for the learner's nod, since it may be that of another subject. */
  function chosenName(paths) {
    const typed = name.value.trim();
    if (typed && !NOT_A_NAME.test(typed)) return typed;
    name.value = (typed || paths[0].replace(/\/.*|\.\w+$/, ""))
      .replace(/[/\\]/g, "-")
      .replace(/^[.\s]+/, "")
      .slice(0, LONGEST_NAME);
    name.select();
    name.focus();
    return false;
  }

  return {
    title: "New subject",
    view: h(
      "form.narrow.stack",
      { onsubmit: (event) => event.preventDefault() },
      h("h1", "New subject"),
      field("Name", name, "Such as biology. If a subject has this name already, the files are added to it."),
      uploader(chosenName, signal),
    ),
  };
}
