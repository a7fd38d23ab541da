// The points, with a search and filters, and the weak spots among them.

import { get, ofSubject } from "../api.js";
import { attempt, fill, h, select } from "../dom.js";
import { picker } from "../editing/picking.js";
import { studyLink, subjectLink } from "../links.js";
import { inline } from "../rich.js";
import { rewriteAddress } from "../visit.js";
import { capital, number, stateName, when } from "../words.js";
import { paged } from "./paged.js";
import { masteryView, openPoint, weightView } from "./point.js";

export async function pointsTab(context) {
  const { name, query, signal } = context;
  const search = h("input", {
    type: "search",
    name: "search",
    value: query.get("search"),
    maxlength: 200,
    "data-key": "/",
  });
  search.ariaLabel = search.placeholder = "Search questions and answers";
  const trouble = h("div");
  const filters = h(
    "form.filters",
    { role: "search", oninput: filter, onsubmit: (event) => event.preventDefault() },
    search,
    choosers(context.subject(), query),
  );
  const wanted = () => Object.fromEntries(new FormData(filters));
  const picking = picker(context);
  const list = paged(
    (offset) => get(ofSubject(name, "/points"), { ...wanted(), offset }),
    ({ points }) => table(context, points, { ...weightColumn(points), ...POINT_COLUMNS }, picking.box),
    () => (context.subject().points ? "No point matches that." : noPoints(name)),
  );

  function filter() {
    rewriteAddress(signal, subjectLink(name, "points", wanted()));
    attempt(fill(trouble), () => list.load(0));
  }

  function refresh() {
    // Moving options between lists can change which is selected, so the choice is set again.
    for (const { name, options, value } of choosers(context.subject(), new FormData(filters)))
      fill(filters.elements[name], [...options]).value = value;
    return list.load();
  }

  await list.load();
  return { view: [filters, trouble, picking.around(list.view)], refresh };
}

/** The filters by status and by topic. One that is chosen stays, even if no point has it any more. */
function choosers({ states, topics }, chosen) {
  const [state, topic] = [chosen.get("state"), chosen.get("topic")];
  const counts = Object.entries({ ...states, ...(state && { [state]: states[state] ?? 0 }) });
  const names = [...new Set([...topics, topic].filter(Boolean))];
  return [
    select(
      { name: "state", "aria-label": "Status" },
      [["", "Any status"], ...counts.map(([one, total]) => [one, `${capital(stateName(one))} (${number(total)})`])],
      state,
    ),
    select(
      { name: "topic", "aria-label": "Topic" },
      [["", "Any topic"], ...names.map((one) => [one, one])],
      topic,
    ),
  ];
}

const noPoints = (name) => [
  "There are no points yet. ",
  h("a", { href: subjectLink(name, "build") }, "Build them with a model"),
  ", or ",
  h("a", { href: subjectLink(name, "files") }, "add more files"),
  ".",
];

export async function weakSpotsTab(context) {
  const cram = { cram: 1, length: context.subject().sitting_length };
  const intro = h(
    "div.spread",
    h("p.muted", "A weak spot closes when you get it right a week after the miss."),
    h("a.button", { href: studyLink(context.name, cram) }, "Cram weak points"),
  );
  const list = paged(
    (offset) => get(ofSubject(context.name, "/points"), { state: "weak-spot", offset }),
    ({ points }) => [intro, table(context, points, WEAK_SPOT_COLUMNS)],
    () => "No weak spots. A point that you miss will be here, until you get it right a week later.",
  );
  await list.load();
  return { view: list.view, refresh: list.load };
}

const weightColumn = (points) =>
  points.some((point) => point.weight.length) && {
    Weight: (point) => point.weight.length > 0 && h("span.badges", weightView(point)),
  };

const POINT_COLUMNS = {
  Status: (point) => [
    !(point.weak_spot && point.state === "scheduled") && h(`span.badge.${point.state}`, stateName(point.state)),
    point.weak_spot && point.state !== "retired" && h("span.badge.spot", "weak spot"),
  ],
  Mastery: masteryView,
  Next: (point, { today }) =>
    point.waits_on.length ? `after ${point.waits_on.join(", ")}` : point.next && when(point.next, today),
};

const WEAK_SPOT_COLUMNS = {
  Marks: (point) => h("span.signs", [...point.marks].slice(-8).join("")),
  Since: ({ weak_spot: spot }, { today }) =>
    spot.since && [h("span.when-narrow", "missed "), when(spot.since, today)],
  "Re-test": ({ weak_spot: spot }, { today }) =>
    spot.retest && [h("span.when-narrow", "re-test "), when(spot.retest, today)],
};

function table(context, points, columns, idView = (point) => point.id) {
  const { name } = context;
  const row = (point) =>
    h(
      "tr",
      { onclick: () => openPoint(context, point.id) },
      h("td.id", idView(point)),
      h(
        "td.words",
        h(
          "button.cue",
          { type: "button", dir: "auto", "data-point": point.id },
          point.view.point.length ? inline(point.view.point, name) : point.id,
        ),
        h("div.key", { dir: "auto" }, inline(point.view.answer, name)),
        point.weak_spot?.note.length > 0 &&
          h("div.noted", { dir: "auto" }, inline(point.weak_spot.note, name)),
      ),
      Object.values(columns).map((cell) => h("td", cell(point, context.subject()))),
    );
  const header = ["ID", "Point", ...Object.keys(columns)].map((title) => h("th", { scope: "col" }, title));
  return h("table.points", h("thead", h("tr", header)), h("tbody", points.map(row)));
}
