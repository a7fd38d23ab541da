// The model's settings, and the box that must be ticked before material leaves the machine.

import { post, send } from "../api.js";
import { attempt, button, field, fill, h, select } from "../dom.js";
import { number } from "../words.js";

const PROVIDERS = [
  ["none", "None"],
  ["anthropic", "Anthropic"],
  ["local", "Ollama, llama.cpp or another OpenAI-style server"],
];
const MARKING = [
  ["auto", "Automatic"],
  ["model", "The model marks"],
  ["suggest", "The model suggests a mark"],
  ["self", "I mark them myself"],
];
const PICTURES = [
  ["on", "Send them, if the model takes pictures"],
  ["off", "Send only text"],
];
const OF_ONE_PROVIDER = ["url", "model", "key-variable"];

export function modelSettings(model, file) {
  const status = h("div", { role: "status" });
  const standing = h("div.stack.close");
  let saving = Promise.resolve();
  let edits = 0;
  const text = (name) => h("input", { name, type: "text", value: model.values[name], spellcheck: "false" });
  const details = h(
    "div.fields",
    field("Model", text("model")),
    field("Address", text("url")),
    field("Variable that holds the key", text("key-variable"), "Its name. The key itself is never stored."),
    field(
      "Free-text answers",
      select({ name: "marking" }, MARKING, model.values.marking),
      "Automatic: a hosted model marks, and a local one only suggests.",
    ),
    field(
      "Pictures",
      select({ name: "pictures" }, PICTURES, model.values.pictures),
      "Those of the course when you build, and a past paper's figures.",
    ),
    field("Points to probe in a session", text("probes"), "A number, all or none."),
    field("Tokens a day, at most", text("daily-tokens")),
    field("Seconds to wait for a mark", text("marking-seconds"), "A slow model may need more."),
  );
  const provider = select({ name: "provider", onchange: showProvider }, PROVIDERS, model.values.provider);
  const form = h(
    "form.stack.close",
    { onsubmit: save, oninput: showUnsaved },
    field("Provider", provider),
    details,
    h("div", h("button", "Save")),
  );

  function showProvider() {
    const isHosted = provider.value === "anthropic";
    const usual = isHosted
      ? ["https://api.anthropic.com", model.usual_model, "ANTHROPIC_API_KEY"]
      : ["http://127.0.0.1:8080/v1"];
    details.hidden = provider.value === "none";
    OF_ONE_PROVIDER.forEach((name, at) => {
      // One provider's key must not be sent to another's address.
      form.elements[name].value = provider.value === model.values.provider ? model.values[name] : "";
      form.elements[name].placeholder = usual[at] ?? "";
    });
  }

  /** What stands below the form is true of the saved model, and may not be of the one being typed. */
  function showUnsaved() {
    edits++;
    standing.hidden = true;
    fill(status, h("p.muted", "Not saved yet."));
  }

  function save(event) {
    event.preventDefault();
    const changes = details.hidden ? { provider: "none" } : Object.fromEntries(new FormData(form));
    change(() => send("PATCH", "/settings/model", changes));
  }

  /** One after another, so that the last choice is the one that stays. */
  function change(call) {
    const editsSent = edits;
    const work = async () => {
      model = await call();
      if (edits !== editsSent) return; // what has been typed since is not saved
      standing.hidden = false;
      fill(status, h("p.good", "Saved."));
    };
    saving = saving.then(() => attempt(status, work)).then(showStanding);
  }

  function showStanding() {
    const focused = standing.contains(document.activeElement) && document.activeElement;
    fill(
      standing,
      model.leaves_machine && agreement(),
      model.unset_variable &&
        h("p.notice.warning", `${model.unset_variable} is not set where “weakspot serve” is running.`),
      model.in_use && !model.leaves_machine && h("p", "The model is on this machine, so nothing leaves it."),
      model.in_use &&
        h(
          "div.spread",
          h("p.muted", `Used today: ${number(model.tokens_today)} tokens.`),
          button("", "Try the model", trial),
        ),
    );
    if (focused) standing.querySelector(focused.localName)?.focus();
  }

  function agreement() {
    const onchange = (event) =>
      change(() => send("PUT", "/settings/agreement", { host: model.host, agreed: event.target.checked }));
    return h(
      "label.check.notice",
      h("input", { type: "checkbox", checked: model.in_use, onchange }),
      h(
        "span",
        `Send ${model.what_is_sent} to `,
        h("strong", model.host),
        ".",
        !model.in_use &&
          h("span.help", "Until this is ticked, no model is used and nothing leaves this machine."),
      ),
    );
  }

  function trial() {
    fill(status, h("p.muted", "Asking the model …"));
    attempt(status, async () => {
      const { seconds, tokens_today: tokens } = await post("/settings/trial");
      model.tokens_today = tokens;
      showStanding();
      fill(status, h("p.good", `The model answered in ${seconds.toFixed(1)} seconds.`));
    });
  }

  showProvider();
  showStanding();
  return h(
    "section.card",
    h("h2", "The model"),
    h(
      "p.muted",
      "Weakspot needs none. With one, questions are worded afresh, answers are marked, and right ones are probed.",
    ),
    form,
    standing,
    status,
    h("p.help", "Kept in ", h("code", file)),
  );
}
