// Formatted text, from the server's tree of `[tag, attributes, children]` and strings.

import { loadPicture, ofSubject } from "./api.js";
import { h } from "./dom.js";
import { subjectLink } from "./links.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

// Messages are shared with the terminal. Where one names a command that has a page, link to the page.
const COMMANDS = [
  [/^weakspot verify /, "Unverified", (subject) => subjectLink(subject, "unverified")],
  [/^weakspot confirm /, "Proposals", (subject) => subjectLink(subject, "proposals")],
];

// What is wider than its place must be reachable by the keyboard, and what is not should be no tab stop.
const overflows = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) overflows.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

export function rich(nodes, subject) {
  return h("div.rich", inline(nodes, subject));
}

export function inline(nodes, subject) {
  return nodes.map((node) => build(node, subject));
}

/** Lines of news, where those that begin with a dash or a space belong to the one before. */
export function lines(list, subject) {
  return list.map((nodes) => {
    const parts = nodes.map((node) => asLink(node, subject) ?? build(node, subject));
    const marker = typeof parts[0] === "string" && parts[0].match(/^(- | +)/)?.[0];
    if (marker) parts[0] = parts[0].slice(marker.length);
    return h(marker === "- " ? "p.item" : marker ? "p.under" : "p", parts);
  });
}

function asLink(node, subject) {
  const [, label, address] =
    (node[0] === "code" && COMMANDS.find(([command]) => command.test(node[2][0]))) || [];
  return label && h("a", { href: address(subject) }, label);
}

function build(node, subject, isMaths = false) {
  if (typeof node === "string") return node;
  const [tag, attributes, children] = node;
  isMaths ||= tag === "math";
  const element = isMaths ? document.createElementNS(MATHML, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.map((child) => build(child, subject, isMaths)));
  if (tag === "img") showPicture(element, subject);
  const isWide = tag === "table" || tag === "pre" || attributes.display === "block";
  if (!isWide) return element;
  const scroller = h("span.scrolls", element);
  overflows.observe(scroller);
  return scroller;
}

function showPicture(image, subject) {
  const file = image.dataset.picture;
  loadPicture(image, ofSubject(subject, "/picture"), { file }).catch((error) => {
    image.replaceWith(h("span.absent", { title: error.message }, `The picture ${file} can't be shown`));
  });
}
