// The page: the header, the three filtered lists, and the timeline of each finding.

const PAGE_SIZE = 100;
const VERDICTS = ["failed", "warned", "not-checked", "passed"];
const $ = (selector) => document.querySelector(selector);
const report = JSON.parse($("#report").textContent);
const hidden = new Set();

const targetOf = (result) => result.target + (result.emulated ? " (emulated)" : "");
const badge = (word) => el("b", { className: word }, word);
const facts = (pairs) => pairs.filter(([, value]) => value || value === 0).flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, el("code", {}, String(value)))]);
const listing = (caption, lines) => lines?.length > 0 && [el("small", {}, caption), el("pre", { tabIndex: 0 }, lines.join("\n"))];

const findings = report.results
  .flatMap((result) => [result.divergence, ...(result.also ?? [])].filter(Boolean).map((divergence) => ({ result, divergence, verdict: divergence.level === "should" ? "warned" : "failed" })))
  .sort((a, b) => urgency(a) - urgency(b));
const statements = new Map(report.clauses.map((clause) => [clause.id, `${clause.id} (${clause.level}): ${clause.text}`]));

function urgency({ result, verdict }) {
  return verdict === "warned" ? 2 : result.known ? 1 : 0;
}

function header() {
  const { run, summary } = report;
  const targets = [...new Set(report.results.map(targetOf))];
  document.title = $("#title").textContent = `touchmove ${run.command} ${run.spec ?? ""} on ${(targets.length ? targets : run.targets).join(", ")}`;
  const problems = [...(report.errors ?? []), ...(report.stale ?? [])];
  const held = summary.failed === summary.known && summary.passed + summary.failed > 0 && !problems.length && !report.incomplete;
  const known = summary.known ? ` (${summary.known} known)` : "";
  $("#verdict").className = held ? "passed" : "failed";
  $("#verdict").append(`${summary.passed} passed, ${summary.failed} failed${known}, ${summary.skipped} skipped`, report.incomplete ? ". The run is incomplete." : "");
  if (run.command === "certify") {
    const counts = VERDICTS.map((verdict) => `${report.clauses.filter((clause) => clause.verdict === verdict).length} ${verdict}`);
    $("#verdict").append(" ", el("small", {}, `${report.clauses.length} clauses: ${counts.join(", ")}`));
  }
  $("#facts").append(...facts([["version", run.version], ["seed", run.seed], ["games", run.games], ["revision", run.revision], ["filter", run.filter], ["shard", run.shard && `${run.shard.index}/${run.shard.count}`], ["suite", run.suite]]));
  $("#errors").append(...problems.map((problem) => el("li", {}, problem)));
}

/** One moment of a timeline. `divergence` is given only at the moment where it was found. */
function momentView({ fen, clocks, shown = {} }, divergence) {
  const placement = (text) => text.split(" ")[0];
  const marked = divergence?.board?.marked ?? [];
  const position = divergence?.fen || fen;
  const frames = divergence?.leds;
  return [
    position && boardFigure("reference", position, marked),
    position && shown.fen && placement(shown.fen) !== placement(position) && boardFigure("target", shown.fen, marked),
    frames && ledFigure("expected LEDs", frames.expected, frames),
    frames ? ledFigure("actual LEDs", frames.actual, frames) : shown.leds && ledFigure("LEDs", shown.leds),
    el("div", {},
      el("dl", {}, facts([["position", position], ["target's position", shown.fen !== position && shown.fen], ["clocks", clocks], ["target's clocks", shown.clocks], ["target's outcome", shown.outcome]])),
      listing("serial", shown.serial),
      divergence?.proof ? listing("proof", divergence.proof) : listing("on the wire", shown.wire)),
  ].filter(Boolean);
}

function timelineView(result, divergence) {
  const moments = result.timeline?.length ? result.timeline : [{ step: divergence.step, label: "" }];
  const found = Math.max(0, moments.findLastIndex((moment) => moment.step <= divergence.step));
  const slider = el("input", { type: "range", min: 0, max: moments.length - 1, value: found, ariaLabel: "Moment of the timeline" });
  const [label, figures] = [el("output"), el("div", { className: "figures" })];
  const show = () => {
    const index = Number(slider.value);
    label.textContent = slider.ariaValueText = `step ${moments[index].step}: ${moments[index].label}${index === found ? " (diverges here)" : ""}`;
    figures.replaceChildren(...momentView(moments[index], index === found ? divergence : undefined));
  };
  slider.addEventListener("input", show);
  show();
  const button = (text, by) => el("button", { type: "button", onclick: () => slide(slider, by) }, text);
  return [el("div", { className: "stepper", hidden: moments.length === 1 }, button("← Back", -1), button("Next →", 1), slider, label), figures];
}

function slide(slider, by) {
  slider.value = Number(slider.value) + by;
  slider.dispatchEvent(new Event("input"));
}

function findingView({ result, divergence, verdict }, index) {
  const place = result.file ? result.file + (divergence.line ? `:${divergence.line}` : "") : result.scenario;
  const summary = el("summary", {}, badge(result.known && verdict === "failed" ? "known" : verdict), el("code", {}, divergence.clause), el("span", {}, place), el("span", { className: "faint" }, `on ${targetOf(result)}`));
  const details = el("details", {}, summary);
  const fill = () => details.children.length === 1 && details.append(el("div", {},
    el("p", {}, el("b", {}, [divergence.context, divergence.message].filter(Boolean).join(", "))),
    el("p", {}, statements.get(divergence.clause)),
    el("dl", {}, facts([["scenario", result.scenario], ["expected", divergence.expected], ["actual", divergence.actual], ["known because", result.known], ["again", result.again]])),
    timelineView(result, divergence)));
  details.addEventListener("toggle", fill);
  if (index === 0) {
    fill();
    details.open = true;
  }
  return details;
}

function clauseView(clause) {
  const narrow = () => {
    $("#search").value = clause.id;
    refresh();
    $("#findings summary")?.focus();
  };
  const id = el("code", {}, clause.id);
  const name = ["failed", "warned"].includes(clause.verdict) ? el("button", { type: "button", className: "link", onclick: narrow }, id) : id;
  const cells = [badge(clause.verdict), name, clause.level, [clause.text, clause.reason && el("div", { className: "faint" }, clause.reason)]];
  return el("tr", {}, cells.map((cell) => el("td", {}, cell)));
}

function resultView(result) {
  const cells = [badge(result.status), [result.scenario, result.file && el("div", { className: "faint" }, result.file)], targetOf(result), result.reason];
  return el("tr", {}, cells.map((cell) => el("td", {}, cell)));
}

const resultWords = (result) => [result.scenario, result.file, result.target, result.reason, result.divergence?.clause];
const gravity = (verdict) => VERDICTS.indexOf(verdict);
const lists = [
  { id: "#findings", items: findings, view: findingView, verdict: (item) => item.verdict, words: (item) => [item.divergence.clause, item.divergence.message, item.result.scenario, item.result.file, item.result.target] },
  { id: "#clauses", items: report.clauses.toSorted((a, b) => gravity(a.verdict) - gravity(b.verdict)), view: clauseView, verdict: (clause) => clause.verdict, words: (clause) => [clause.id, clause.text] },
  { id: "#results", items: report.results, view: resultView, verdict: (result) => (result.status === "skipped" ? "not-checked" : result.status), words: resultWords },
];

function refresh() {
  const query = $("#search").value.trim().toLowerCase();
  for (const { id, items, view, verdict, words } of lists) {
    const matching = items.filter((item) => !hidden.has(verdict(item)) && (!query || words(item).join(" ").toLowerCase().includes(query)));
    const rows = $(`${id} .rows`);
    const more = el("button", { type: "button", className: "more" }, "Show more");
    more.onclick = () => {
      const shown = rows.children.length;
      rows.append(...matching.slice(shown, shown + (shown ? 5 : 1) * PAGE_SIZE).map((item, index) => view(item, shown + index)));
      more.hidden = rows.children.length === matching.length;
    };
    rows.replaceChildren();
    $(`${id} > .more`)?.remove();
    $(id).append(more);
    more.onclick();
    $(id).hidden = items.length === 0;
    $(`${id} h2 small`).textContent = matching.length === items.length ? items.length : `${matching.length} of ${items.length}`;
  }
}

function toggle(verdict) {
  const button = el("button", { type: "button", className: verdict, ariaPressed: "true" }, verdict);
  button.onclick = () => {
    button.ariaPressed = String(hidden.delete(verdict) || !hidden.add(verdict));
    refresh();
  };
  return button;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === $("#search")) return;
  const summaries = [...document.querySelectorAll("#findings summary")];
  const current = event.target.closest("details");
  const slider = (current ?? $("#findings details[open]"))?.querySelector("input[type=range]");
  const by = { j: 1, k: -1, ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (event.key === "/") $("#search").focus();
  else if (event.key === "j" || event.key === "k") summaries[summaries.indexOf(current?.firstChild) + by]?.focus();
  else if (by && slider && event.target !== slider) slide(slider, by);
  else return;
  event.preventDefault();
}

header();
$("#toggles").append(...VERDICTS.map(toggle));
$("#search").addEventListener("input", refresh);
$("#theme").onclick = () => {
  const dark = getComputedStyle(document.documentElement).colorScheme === "dark";
  document.documentElement.dataset.theme = dark ? "light" : "dark";
};
document.addEventListener("keydown", onKey);
refresh();
