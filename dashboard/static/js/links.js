// The address of each page.

import { withQuery } from "./api.js";

const at = (page, name) => `#/${page}/${encodeURIComponent(name)}`;

export const subjectLink = (name, tab, query) =>
  withQuery(at("subject", name) + (tab ? `/${tab}` : ""), query);
export const studyLink = (name, wish) => withQuery(at("study", name), wish);
export const readLink = (name, query) => withQuery(at("read", name), query);
export const teachLink = (name, query) => withQuery(at("teach", name), query);
export const paperLink = (name, query) => withQuery(at("paper", name), query);
export const mendLink = (name) => at("mend", name);
export const examLink = (name) => withQuery("#/settings", { exam: name });
export const modelLink = withQuery("#/settings", { model: 1 });

const OFFERS = {
  plan: ["Start today's plan", { plan: 1 }],
  review: ["Start a review", { review: 1 }],
  study: ["Start studying", { usual: 1 }],
};

/** The words and the address of the session that the server suggests. */
export function offered(name, offer, options = {}) {
  const [label, wish] = OFFERS[offer];
  return { label, href: studyLink(name, { ...options, ...wish }) };
}

/** Show a page afresh, even if its address is the present one. */
export function go(address) {
  if (address === location.hash) dispatchEvent(new Event("hashchange"));
  else location.hash = address;
}
