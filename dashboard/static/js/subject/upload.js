// Adding files: choose or drop them, watch them go up and be read, and see what came of them.

import { get, ofSubject, post, upload, withQuery } from "../api.js";
import { attempt, button, fill, focusIn, h, problem } from "../dom.js";
import { studyLink, subjectLink } from "../links.js";
import { rewriteAddress } from "../visit.js";
import { count } from "../words.js";
import { importOptions } from "./options.js";
import { stepButtons } from "./steps.js";

const POLL_MS = 200;
const NAMED = 5;

export const newBatch = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(16).padStart(8, "0")).join("");

/** `chosenName(paths)` is the subject's, or false. `existing` names one that may be taking in files.
 *  The view tells of each batch that is `added`, and has `replaceFile(upload, newer)`. */
export function uploader(chosenName, signal, existing) {
  const status = h("div.stack.close", { role: "status" });
  const asCards = h("input", { type: "checkbox" });
  const replace = h("input", { type: "checkbox" });
  const options = importOptions();
  const meter = h("progress", { max: 1, "aria-label": "Progress" });
  const formats = h("p.muted");
  const doing = h("p.muted", { "aria-live": "off" });

  function picker(label, selector, properties) {
    const onchange = () => {
      attempt(status, () => add([...input.files].map((file) => [file.webkitRelativePath || file.name, file])));
      input.value = "";
    };
    const input = h("input", { type: "file", multiple: true, hidden: true, onchange, ...properties });
    return [button(selector, label, () => input.click()), input];
  }

  const zone = h(
    "div.drop",
    {
      ondragover: (event) => (event.preventDefault(), zone.classList.add("over")),
      ondragleave: () => zone.classList.remove("over"),
      ondrop(event) {
        event.preventDefault();
        zone.classList.remove("over");
        const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
        attempt(status, async () => add((await Promise.all(entries.map(filesUnder))).flat()));
      },
    },
    h("p", h("strong", "Drop files or a folder here")),
    formats,
    h(
      "div.actions",
      picker("Choose files", ".primary"),
      picker("Choose a folder", "", { webkitdirectory: true }),
    ),
  );

  function showProgress(words, share) {
    if (!meter.isConnected) fill(status, meter, doing);
    doing.textContent = words;
    if (share === null) meter.removeAttribute("value");
    else meter.value = share;
  }

  async function working(work) {
    zone.inert = true;
    await attempt(status, work);
    zone.inert = false;
  }

  async function add(chosen) {
    const { hidden, recordings: endings } = await get("/formats");
    const isHidden = (path) => path.split("/").some((part) => hidden.some((start) => part.startsWith(start)));
    const isRecording = ([path]) => endings.some((ending) => path.toLowerCase().endsWith(ending));
    const shown = chosen.filter(([path]) => !isHidden(path));
    const files = shown.filter((one) => !isRecording(one));
    const recordings = shown.filter(isRecording).map(([path]) => path);
    if (!files.length) return fill(status, problem("There are no notes, slides, captions or decks here."));
    const name = chosenName(files.map(([path]) => path));
    if (name) return working(async () => follow(name, await sendAll(name, files), recordings));
    const label = `Add ${count(files.length, "file")}`;
    const confirm = button(".primary", label, () => attempt(status, () => add(chosen)), { type: "submit" });
    fill(status, h("div.actions", confirm, h("p.muted", "Check the name first. It can't hold a slash.")));
  }

  async function sendAll(name, files, how = { as_cards: asCards.checked, replace: replace.checked }) {
    // This also refuses a bad name before anything is sent.
    const { largest_mib: largestMib } = await get(ofSubject(name, "/adding"));
    const tooLarge = files.filter(([, file]) => file.size > largestMib * 2 ** 20).map(([path]) => path);
    const fitting = files.filter(([path]) => !tooLarge.includes(path));
    const leftOut = tooLarge.map((path) => `${path} is over ${largestMib} MiB, which is the limit.`);
    if (!fitting.length) throw new Error(leftOut.join("\n"));
    const batch = newBatch();
    const total = fitting.reduce((sum, [, file]) => sum + file.size, 0) || 1;
    let sent = 0;
    for (const [path, file] of fitting) {
      const show = (bytes) => showProgress(`Uploading ${path}`, (sent + bytes) / total);
      show(0);
      await upload(withQuery(`/uploads/${batch}`, { file: path }), file, show);
      sent += file.size;
    }
    await post(ofSubject(name, "/adding"), { batch, ...how, options: options.chosen() });
    return leftOut;
  }

  async function follow(name, leftOut = [], recordings = []) {
    // Kept with the address, so that a reload shows the outcome again.
    rewriteAddress(signal, location.hash, { followed: [name, leftOut, recordings] });
    while (!signal.aborted) {
      const job = await get(ofSubject(name, "/adding"));
      if (!job.running) {
        if (recordings.length) job.lines.push(notRead(recordings));
        focusIn(fill(status, outcome(name, job, leftOut)));
        status.dispatchEvent(new Event("added", { bubbles: true }));
        return status.scrollIntoView({ block: "nearest" });
      }
      showProgress(`${job.step?.stage ?? "Reading"} ${job.step?.name ?? ""}`, job.step?.share ?? null);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  attempt(formats, async () => fill(formats, (await get("/formats")).words));
  if (history.state?.followed) working(() => follow(...history.state.followed));
  else if (existing)
    attempt(
      status,
      async () => (await get(ofSubject(existing, "/adding"))).running && working(() => follow(existing)),
    );
  const cards = h(
    "label.check",
    asCards,
    h(
      "span",
      "My Markdown and text files are flashcards",
      h("span.help", "From hashcards, Obsidian or Anki's text export. Otherwise they are read as notes."),
    ),
  );
  const newer = h(
    "label.check",
    replace,
    h(
      "span",
      "These are newer versions of files that I added before",
      h("span.help", "Each replaces the file of its name. Otherwise both are kept."),
    ),
  );
  const replaceFile = (replacing, newer) =>
    working(async () => follow(existing, await sendAll(existing, [[newer.name, newer]], { replacing })));
  const view = h("div.stack.close", cards, existing && newer, options.view, zone, status);
  return Object.assign(view, { replaceFile });
}

function notRead(recordings) {
  const more = recordings.length > NAMED ? ` and ${recordings.length - NAMED} more` : "";
  return `Recordings are not read, so add their captions: ${recordings.slice(0, NAMED).join(", ")}${more}.`;
}

function outcome(name, { lines, errors, added, next }, leftOut) {
  return [
    [...errors, ...leftOut].map((message) => problem(message)),
    lines.length > 0 &&
      h(
        "div.card",
        h("div.intake", lines.map((line) => h("p", line))),
        next && h("p", next.words),
        h(
          "div.actions",
          added > 0 && h("a.button.primary", { href: studyLink(name), "data-focus": true }, "Study now"),
          next && stepButtons(name, next, added ? "" : ".primary"),
          h("a.button", { href: subjectLink(name) }, "See the points and coverage"),
        ),
      ),
  ];
}

async function filesUnder(entry) {
  const promised = (method) => new Promise((resolve, reject) => method(resolve, reject));
  if (entry.isFile) return [[entry.fullPath.slice(1), await promised(entry.file.bind(entry))]];
  const reader = entry.createReader();
  const found = [];
  // A folder's entries come a hundred at a time.
  for (let some; (some = await promised(reader.readEntries.bind(reader))).length;) {
    found.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
  return found;
}
