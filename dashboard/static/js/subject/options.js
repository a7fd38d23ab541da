// The choices for a file of cards that Weakspot would otherwise make by itself.

import { field, h, select } from "../dom.js";

const ROLES = {
  point: "Question column",
  answer: "Answer column",
  topic: "Topic column",
  tags: "Tags column",
};
const BY_ITSELF = ["", "Tell from the file"];

/** `chosen()` gives the options that are set, as the server takes them. */
export function importOptions() {
  const text = (name, placeholder) => h("input", { type: "text", name, placeholder, maxlength: 200 });
  const choice = (name, ...options) => select({ name }, [BY_ITSELF, ...options]);
  const fields = h(
    "div.fields",
    field("First row", choice("header", ["true", "Is a header"], ["false", "Is a card"])),
    field("Cells", choice("html", ["true", "Are HTML"], ["false", "Are plain text"])),
    Object.entries(ROLES).map(([role, label]) => field(label, text(role, "Its name or number"))),
    field("Dates", choice("dates", ["dmy", "Day first"], ["mdy", "Month first"], ["ymd", "Year first"])),
    field("Encoding", text("encoding", "Such as cp1250")),
    field("Between sides", text("between_sides", "Such as tab, in a Quizlet export")),
    field("Between cards", text("between_cards", "Such as ; or newline")),
  );

  function chosen() {
    const options = { columns: {} };
    for (const { name, value } of fields.querySelectorAll("[name]")) {
      if (!value) continue;
      if (name in ROLES) options.columns[name] = value;
      else options[name] = name === "header" || name === "html" ? value === "true" : value;
    }
    return options;
  }

  return { view: h("details.folded", h("summary", "Import options, for cards"), fields), chosen };
}
