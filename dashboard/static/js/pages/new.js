// A new subject, from uploaded files.

import { field, h } from "../dom.js";
import { uploader } from "../subject/upload.js";

export function newSubject({ signal }) {
  const name = h("input", {
    type: "text",
    maxlength: 60,
    required: true,
    autocomplete: "off",
    "data-focus": true,
  });
  const chosenName = () => name.reportValidity() && name.value.trim();
  return {
    title: "New subject",
    view: h(
      "section.narrow.stack",
      h("h1", "New subject"),
      field("Name", name, "Such as biology. If a subject has this name already, the files are added to it."),
      uploader(chosenName, signal),
    ),
  };
}
