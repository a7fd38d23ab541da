// A past paper: the open one, to sit or to mark, or else the report that the address names.

import { get, ofSubject } from "../api.js";
import { fill, h } from "../dom.js";
import { subjectLink } from "../links.js";
import { inline } from "../rich.js";
import { marking } from "./marking.js";
import { report } from "./report.js";
import { sitting } from "./sitting.js";

export async function paper({ name, query, signal }) {
  const body = h("div.stack");
  const page = (title, heading) => {
    const back = h("a", { href: subjectLink(name, "papers") }, name);
    return { title, view: h("div.narrow.stack", h("div.spread", h("h1", heading), back), body) };
  };
  if (query.has("report")) {
    const found = await get(ofSubject(name, `/papers/reports/${Number(query.get("report"))}`));
    fill(body, report(name, found));
    return page("Report", inline(found.title, name));
  }
  const open = await get(ofSubject(name, "/papers/open"));
  const mark = () => fill(body, marking(name, open.sitting, signal));
  if (open.is_handed_in) mark();
  else fill(body, sitting(name, open, signal, mark));
  return page("Past paper", open.name);
}
