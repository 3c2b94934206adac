"use strict";
// Small elements that every part of the page uses.

const $ = (selector) => document.querySelector(selector);

/** Spells out control characters, and those that would reorder the text around them. */
const printable = (text) => text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (c) => `\\u{${c.charCodeAt(0).toString(16)}}`);

/** Nested lists of nodes and strings as one list, without the parts that are absent. */
const nodes = (...children) => children.flat(Infinity).filter(Boolean).map((child) => (typeof child === "string" ? printable(child) : child));

/** An element. Children that are strings become text nodes, so nothing in a report is ever markup. */
function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  nodes(children).forEach((child) => node.append(child));
  return node;
}

const number = (count) => count.toLocaleString("en");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const joined = (items, separator = ", ") => items.map((item, index) => [index > 0 && separator, item]);
const verdictName = (verdict) => verdict.replace("-", " ");

const code = (text) => el("code", {}, text);
const faint = (...children) => el("span", { className: "faint" }, children);
/** The text of a clause, which has code between backticks. */
const statementView = (text) => text.split("`").map((part, index) => (index % 2 ? code(part) : part));
const badge = (verdict) => el("b", { className: `badge ${verdict}` }, verdictName(verdict));
const button = (text, onclick, properties) => el("button", { type: "button", onclick, ...properties }, text);

/** The terms and descriptions of a `dl`, without the pairs that have no value. */
const factRows = (pairs) => nodes(pairs.filter(([, value]) => value).map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]));
const facts = (pairs) => pairs.some(([, value]) => value) && el("dl", { className: "facts" }, factRows(pairs));

function copyButton(label, text) {
  const copy = button(label, async () => {
    copy.textContent = (await writeToClipboard(text())) ? "Copied" : "Not copied";
    copy.focus();
    setTimeout(() => (copy.textContent = label), 2000);
  }, { className: "copy", ariaLive: "polite" });
  return copy;
}

async function writeToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that a CI server gives over plain HTTP has no `navigator.clipboard`.
    const area = document.body.appendChild(el("textarea", { value: text, className: "offscreen" }));
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    return isCopied;
  }
}

/** Scrolls `box`, and not the page, until `child` is in its middle. */
function centre(box, child) {
  box.scrollTop = child.offsetTop - (box.clientHeight - child.offsetHeight) / 2;
}
