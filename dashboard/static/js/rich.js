// Formatted text, from the server's tree of `[tag, attributes, children]` and strings.

import { loadPicture, ofSubject } from "./api.js";
import { h } from "./dom.js";
import { mendLink, subjectLink } from "./links.js";
import { enlargeable } from "./pictures/viewer.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

const SMALLEST_FIT = 0.7;

// A wide formula shrinks. What still overflows must be reachable by the keyboard, and nothing else should be.
const overflows = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(fit)));

function fit({ target }) {
  if (!target.isConnected) return overflows.unobserve(target);
  target.style.removeProperty("--fit");
  const share = target.clientWidth / target.scrollWidth;
  if (share < 1) target.style.setProperty("--fit", Math.max(share - 0.02, SMALLEST_FIT));
  if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  else target.removeAttribute("tabindex");
}

function scrolling(element) {
  overflows.observe(element);
  return element;
}

export function rich(nodes, subject) {
  return scrolling(h("div.rich", inline(nodes, subject, { mayEnlarge: true })));
}

/** It may stand inside a button or a link, so its pictures are buttons only if `within.mayEnlarge`. */
export function inline(nodes, subject, within = {}) {
  const parts = nodes.map((node) => (typeof node === "string" ? node : build(node, subject, within)));
  parts.forEach((part, at) => part.className === "formula" && joinPunctuation(parts, at));
  return parts;
}

/** The bracket or full stop beside a formula would wrap alone. Chromium ignores a word joiner there. */
function joinPunctuation(parts, at) {
  function take(beside, pattern) {
    const found = typeof parts[beside] === "string" && parts[beside].match(pattern)?.[0];
    if (found) parts[beside] = parts[beside].replace(pattern, "");
    return found;
  }
  for (const piece of parts[at].querySelectorAll("math + math")) piece.before(h("span.seam", h("wbr")));
  parts[at] = h("span.unbroken", take(at - 1, /[\p{Ps}\p{Pi}]+$/u), parts[at], take(at + 1, /^\p{P}+/u));
}

/** Lines of news, where those that begin with a dash or a space belong to the one before. */
export function lines(list, subject) {
  return list.map((nodes) => {
    const parts = inline(nodes, subject);
    const marker = typeof parts[0] === "string" && parts[0].match(/^(- | +)/)?.[0];
    if (marker) parts[0] = parts[0].slice(marker.length);
    return h(marker === "- " ? "p.item" : marker ? "p.under" : "p", parts);
  });
}

function build([tag, attributes, children], subject, { isMaths, mayEnlarge }) {
  isMaths ||= tag === "math";
  const element = isMaths ? document.createElementNS(MATHML, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...inline(children, subject, { isMaths, mayEnlarge }));
  if (tag === "a") element.href = element.dataset.page ? mendLink(subject) : subjectLink(subject, element.dataset.tab);
  if (tag === "img") return picture(element, subject, mayEnlarge);
  const isWide = tag === "table" || tag === "pre" || element.matches(".displayed");
  return isWide ? scrolling(h("span.scrolls", element)) : element;
}

function picture(image, subject, mayEnlarge) {
  const file = image.dataset.picture;
  const load = (into) => loadPicture(into, ofSubject(subject, "/picture"), { file });
  const absent = (error) => h("span.absent", { title: error.message }, `The picture ${file} can't be shown`);
  if (mayEnlarge) return enlargeable(image, load, absent);
  load(image).catch((error) => image.replaceWith(absent(error)));
  return image;
}
