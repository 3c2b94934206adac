// Keeps the page in step with its address, and handles keys and printing.

/** Up to this many findings, the first starts open. With more, it would push the list out of sight. */
const FEW_FINDINGS = 3;

/** What the lists are narrowed to. */
let narrowed;
/** The card that the arrow keys step. */
let inUse;

function use(card) {
  inUse?.node.classList.remove("in-use");
  (inUse = card)?.node.classList.add("in-use");
}

const cardAround = (node) => [...cards.values()].find((card) => card.node.contains(node));

function narrow({ filter = "", show = "" }) {
  if (narrowed?.filter === filter && narrowed.show === show) return;
  narrowed = { filter, show };
  lists.forEach((list) => list.narrow(narrowed));
  if ($("#search").value !== filter) $("#search").value = filter;
  for (const choice of $("#verdict-buttons").children) choice.ariaPressed = String(choice.value === show);
  const what = [show && `is ${verdictName(show)}`, filter.trim() && `has “${filter.trim()}”`].filter(Boolean).join(" and ");
  const isEmpty = lists.every((list) => list.matching.length === 0);
  $("#filtered").replaceChildren(...nodes(what && [isEmpty ? `Nothing ${what}. ` : `Only what ${what}. `, link({}, "Show everything")]));
}

/** Shows what the address names. Gives the element to scroll to, if there is one. */
function showAddress() {
  const view = currentView();
  const finding = findingOf(view.finding, view.on);
  narrow(view);
  if (finding && !findingList.matching.includes(finding)) narrow({});
  $("#absent").replaceChildren(...nodes(view.finding && !finding && ["This report has no finding ", code(view.finding), "."]));
  if (!finding) return lists.find((list) => list.name === view.section)?.section;
  findingList.showFirst(Math.max(findingList.shown, findingList.matching.indexOf(finding) + 1));
  use(cardOf(finding));
  inUse.open();
  return inUse.node;
}

/** Keeps what the address does not say with the entry in the history, so that Back finds the page as it was left. */
function remember() {
  const open = [...cards.values()].filter((card) => card.node.open).map((card) => card.finding.rank);
  history.replaceState({ open, shown: lists.map((list) => list.shown), scrollY }, "");
}

function restore(state) {
  const place = showAddress();
  if (!state) return place?.scrollIntoView();
  lists.forEach((list, index) => list.showFirst(state.shown[index]));
  cards.forEach((card) => (state.open.includes(card.finding.rank) ? card.open() : (card.node.open = false)));
  scrollTo(0, state.scrollY);
}

function go(address, { replace = false } = {}) {
  remember();
  const isSame = address === (location.hash || "#");
  history[replace || isSame ? "replaceState" : "pushState"](null, "", address);
  return showAddress();
}

function goToFinding(finding, options) {
  go(addressOf({ ...viewOf(finding), ...narrowed }), options);
  inUse.summary.focus({ preventScroll: true });
}

function goToNarrowed(view, options) {
  go(addressOf(view), options);
  // From far down a long list, the start of the new one would be out of sight.
  if ($("main").getBoundingClientRect().top < 0) $("main").scrollIntoView();
}

function onClick(event) {
  const [anchor, card] = [event.target.closest("a"), cardAround(event.target)];
  if (card) use(card);
  if (anchor && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    const place = go(anchor.getAttribute("href"));
    place?.scrollIntoView();
    place?.querySelector(":scope > summary")?.focus({ preventScroll: true });
  } else if (card?.summary.contains(event.target) && !card.node.open) {
    event.preventDefault();
    goToFinding(card.finding);
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { j: 1, k: -1, ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (event.target === $("#search")) {
    if (event.key !== "Enter") return;
    $("#search").blur();
  } else if (event.key === "/") {
    $("#search").focus();
  } else if (event.key === "j" || event.key === "k") {
    const next = findingList.matching[findingList.matching.indexOf(inUse?.finding) + by];
    if (!next) return;
    goToFinding(next, { replace: Boolean(currentView().finding) });
    inUse.node.scrollIntoView();
  } else if (by && !event.shiftKey && inUse?.node.open && inUse.node.isConnected) {
    inUse.step(by);
  } else {
    return;
  }
  event.preventDefault();
}

/** Opens and lists everything that the filter leaves, until the printing is over. */
function onPrint() {
  const shown = lists.map((list) => list.shown);
  lists.forEach((list) => list.showFirst(Infinity));
  const closed = [...document.querySelectorAll("details:not([open])")];
  for (const card of findingList.matching.map(cardOf)) {
    card.rewind();
    card.open();
  }
  closed.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => {
    closed.forEach((details) => (details.open = false));
    lists.forEach((list, index) => list.showFirst(shown[index]));
  }, { once: true });
}

function verdictButton(verdict) {
  const choose = () => goToNarrowed({ filter: narrowed.filter, show: narrowed.show !== verdict && verdict });
  return button(verdictName(verdict) || "all", choose, { className: verdict, value: verdict });
}

showHeader();
$("#verdict-buttons").append(...["", ...VERDICTS.filter((verdict) => lists.some((list) => list.items.some((item) => item.verdict === verdict)))].map(verdictButton));
$("#search").addEventListener("input", () => {
  // One entry in the history for a whole search, not one for each letter.
  const { filter, finding, section } = currentView();
  goToNarrowed({ filter: $("#search").value, show: narrowed.show }, { replace: Boolean(filter) && !finding && !section });
});
$("#theme").onclick = () => {
  const isDark = getComputedStyle(document.documentElement).colorScheme === "dark";
  document.documentElement.dataset.theme = isDark ? "light" : "dark";
};
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
document.addEventListener("focusin", (event) => use(cardAround(event.target) ?? inUse));
addEventListener("popstate", (event) => restore(event.state));
addEventListener("beforeprint", onPrint);
history.scrollRestoration = "manual";

const place = showAddress();
if (!inUse && findingList.matching.length > 0 && findingList.matching.length <= FEW_FINDINGS) {
  use(cardOf(findingList.matching[0]));
  inUse.open();
}
place?.scrollIntoView();
