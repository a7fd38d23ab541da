// The sessions besides the usual one.

import { field, h, openDialog, select } from "../dom.js";
import { go, studyLink, teachLink } from "../links.js";

const KINDS = {
  usual: ["Usual", "Re-tests first, and then new points."],
  review: ["Review", "Re-tests alone."],
  cram: ["Cram", "Weak, missed and unseen points, whatever their dates."],
  mock: ["Mock exam", "Points from all topics, with the keys and the marks at the end."],
  teach: ["Teach-back", "Explain one topic without notes, and see what you left out."],
};

export function chooseSession({ name, topics, sitting_length: usualMock }) {
  const topic = select({ name: "topic" }, [["", "All topics"], ...topics.map((one) => [one, one])]);
  const length = h("input", { type: "number", name: "length", min: 1, max: 1000, placeholder: "The usual" });
  const shuffle = h("input", { type: "checkbox", name: "shuffle" });
  const kinds = Object.entries(KINDS).filter(([value]) => value !== "teach" || topics.length);
  const kind = ([value, [label, help]], at) =>
    h(
      "label.check",
      h("input", { type: "radio", name: "kind", value, checked: !at }),
      h("span", label, h("span.help", help)),
    );

  function onchange() {
    const chosen = form.elements.kind.value;
    length.disabled = topic.required = chosen === "teach";
    shuffle.disabled = chosen === "teach" || chosen === "mock"; // a mock's order is random already
  }

  function onsubmit(event) {
    event.preventDefault();
    const chosen = form.elements.kind.value;
    const wish =
      chosen === "mock" ? { mock: length.value || usualMock } : { [chosen]: 1, length: length.value };
    go(
      chosen === "teach"
        ? teachLink(name, { about: topic.value })
        : studyLink(name, { ...wish, topic: topic.value, shuffle: shuffle.checked && !shuffle.disabled }),
    );
  }

  const form = h(
    "form.stack.close",
    { onsubmit, onchange },
    h("div.stack.close", { role: "radiogroup", "aria-label": "Kind of session" }, kinds.map(kind)),
    h("div.fields", field("Topic", topic), field("Questions", length)),
    h("label.check", shuffle, h("span", "Shuffle", h("span.help", "Ask the points in a random order."))),
    h("div", h("button.primary", "Start")),
  );
  openDialog("Other sessions", form).classList.add("small");
  form.querySelector("input").focus();
}
