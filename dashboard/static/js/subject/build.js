// Building with the model: the estimate, then the progress, and then what came of it.

import { get, ofSubject, post } from "../api.js";
import { attempt, button, fill, h, problem, withCode } from "../dom.js";
import { modelLink } from "../links.js";
import { percent } from "../words.js";
import { stepButtons } from "./steps.js";

const POLL_MS = 400;
const INTRO = "It writes the points that a lecturer would ask, for you to confirm.";

export async function buildTab({ name, signal, subject, changed }) {
  const outcome = h("div.stack.close", { role: "status" });
  const body = h("div.stack.close", { tabindex: -1 });
  const trouble = h("div");
  const toProposals = (selector) =>
    subject().proposals > 0 && stepButtons(name, { actions: ["proposals"] }, selector);
  let isWatching = false;

  function show(...parts) {
    const hadFocus = body.contains(document.activeElement);
    fill(body, parts);
    if (hadFocus) body.focus({ preventScroll: true });
  }

  async function offer({ lines, errors }) {
    fill(
      outcome,
      lines.length > 0 && h("p.notice", lines.join(" ")),
      errors.map((message) => problem(message)),
    );
    show(h("p.muted", "Working out what is left to build …"));
    const { plan, next } = await get(ofSubject(name, "/estimate"));
    if (!plan) return show(h("p", next.words), h("div.actions", stepButtons(name, next, ".primary")));
    const label = lines.length || errors.length ? "Go on building" : "Start building";
    show(
      h("p", withCode(plan.words)),
      plan.requests > 0 && h("p.help", `Their text is sent to ${plan.host}. `, plan.left_out),
      h(
        "div.actions",
        plan.requests > 0 && button(".primary", label, () => attempt(fill(trouble), start)),
        toProposals(plan.requests ? "" : ".primary"),
        (errors.length > 0 || plan.tokens > plan.tokens_left) &&
          h("a.button.quiet", { href: modelLink }, "Model settings"),
      ),
    );
  }

  async function start() {
    // Another tab may have started one, which is then the one to watch.
    const job = await post(ofSubject(name, "/building")).catch(async (error) => {
      const other = await get(ofSubject(name, "/building"));
      if (!other.running) throw error;
      return other;
    });
    await watch(job);
  }

  async function watch(job) {
    const meter = h("progress", { max: 1, value: 0, "aria-label": "Progress" });
    const doing = h("p", { dir: "auto" });
    const stop = button("", "Stop", () =>
      attempt(fill(trouble), async () => {
        await post(ofSubject(name, "/building/stop"));
        stop.textContent = "Stopping …";
      }),
    );
    const help = h("p.help", "Each reply is saved as it comes. You can leave this page, or study meanwhile.");
    fill(outcome);
    show(meter, doing, help, h("div.actions", stop));
    isWatching = true;
    try {
      while (job.running) {
        meter.value = job.step?.share ?? 0;
        doing.textContent = job.step?.name ? `${percent(meter.value)} · ${job.step.name}` : "Starting …";
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        if (signal.aborted) return;
        job = await get(ofSubject(name, "/building"));
      }
      await changed(); // for the count of proposals
    } finally {
      isWatching = false;
    }
    await offer(job);
  }

  async function load() {
    const job = await get(ofSubject(name, "/building"));
    // Not awaited, since the page must not wait for a build or for its estimate.
    if (!isWatching) attempt(fill(trouble), () => (job.running ? watch(job) : offer(job)));
  }

  await load();
  const card = h("section.card", h("h2", "Build with a model"), h("p.muted", INTRO), outcome, body, trouble);
  // After a failure to reach the server, this takes up the watch again.
  return { view: h("div.narrow.start", card), refresh: () => trouble.hasChildNodes() && load() };
}
