// The top of the page: the verdict, what it lacks, and the errors of the run.

const CERTIFIED_STYLES = { yes: "passed", partly: "warned", no: "failed" };
/** How many lines of a box of problems show until it is opened. */
const LISTED_PROBLEMS = 5;

/** "6 failed, 148 passed" */
function countsOf(items) {
  const groups = grouped(items, (item) => [item.verdict]);
  return VERDICTS.filter((verdict) => groups.has(verdict)).map((verdict) => `${number(groups.get(verdict).length)} ${verdictName(verdict)}`).join(", ");
}

function totalsView() {
  const total = (items, noun) => plural(items.length, noun) + (items.length > 0 ? ` (${countsOf(items)})` : "");
  return el("p", { className: "faint" }, report.findings.length > 0 && `${total(report.findings, "finding")} in `, total(cases, "case"));
}

function verdictView(style, words, detail, subject, ...rest) {
  const { filter, shard, lacks = [] } = report.run;
  const limits = [filter && `--filter ${filter}`, shard && `--shard ${shard.index}/${shard.count}`, ...lacks.map((prefix) => `--lacks ${prefix}`)].filter(Boolean);
  return el("section", { className: `verdict is-${style}` },
    el("h1", {}, el("span", { className: style }, capitalised(words)), " ", el("small", {}, detail)),
    el("p", {}, subject, limits.length > 0 && [", with ", code(limits.join(" "))]),
    rest);
}

function shareBar(clauses) {
  const groups = grouped(clauses, (clause) => [clause.verdict]);
  const parts = VERDICTS.filter((verdict) => groups.has(verdict)).map((verdict) => {
    const part = el("span", { className: verdict, title: countsOf(groups.get(verdict)) });
    part.style.flexGrow = groups.get(verdict).length;
    return part;
  });
  return el("div", { className: "bar", role: "img", ariaLabel: `Clauses: ${countsOf(clauses)}` }, parts);
}

/** The clauses that are not checked, by reason. They decide a partial certificate, so there they are open. */
function missingView({ clauses, certified, target }) {
  const missing = clauses.filter((clause) => clause.verdict === "not-checked");
  const groups = [...grouped(missing, (clause) => [clause.reason ?? ""])].sort((a, b) => b[1].length - a[1].length);
  const line = ([reason, group]) => el("li", {}, withLinks(capitalised(reason), target), ": ", joined(group.map((clause) => clauseLink(clause.id))));
  return missing.length > 0 && el("details", { className: "missing", open: certified === "partly" },
    el("summary", {}, `What is missing: ${plural(missing.length, "clause")} not checked`), el("ul", {}, groups.map(line)));
}

function certificateView(certificate) {
  const [, words, detail] = certificate.headline.match(/^(.*?) \((.*)\)$/s) ?? [null, certificate.headline];
  const flags = (certificate.seems_to_lack ?? []).map((clause) => `--lacks ${clause}`).join(" ");
  return verdictView(CERTIFIED_STYLES[certificate.certified], words, detail,
    [el("b", {}, report.run.spec), " on ", code(certificate.target_label)],
    shareBar(certificate.clauses),
    report.certificates.length === 1 && totalsView(),
    missingView(certificate),
    flags && el("p", {}, "Some failures look like rules that the target does not have. If it does not claim them, add ", code(flags)));
}

/** The certificates of several targets side by side: a row for each clause, and a column for each target. */
function tableView(certificates) {
  const verdicts = certificates.map(({ clauses }) => new Map(clauses.map((clause) => [clause.id, clause.verdict])));
  const head = certificates.map((it) => el("th", { scope: "col" }, code(it.target_label)));
  const line = ({ id }) => el("tr", {}, el("th", { scope: "row" }, clauseLink(id)), verdicts.map((of) => el("td", {}, of.has(id) && badge(of.get(id)))));
  return el("details", { id: "table", open: true }, el("summary", {}, "Targets by clauses"),
    el("div", {}, el("table", {}, el("thead", {}, el("tr", {}, el("td"), head)), el("tbody", {}, report.clauses.map(line)))));
}

function runView() {
  const hasKnown = cases.some((item) => item.verdict === "known");
  const [style, words] = report.has_unexpected_results ? ["failed", "failed"]
    : report.errors.length > 0 ? ["failed", "no verdict"]
    : ["passed", hasKnown ? "no new failure" : "passed"];
  return verdictView(style, words, null, ["on ", joined(report.targets.map(code))], totalsView());
}

function problemBox(style, title, messages) {
  const list = (some) => el("ul", {}, some.map((message) => el("li", {}, message)));
  const rest = messages.slice(LISTED_PROBLEMS);
  return messages.length > 0 && el("section", { className: `problems is-${style}` },
    el("h2", { className: style }, title), list(messages.slice(0, LISTED_PROBLEMS)),
    rest.length > 0 && el("details", {}, el("summary", {}, `${number(rest.length)} more`), list(rest)));
}

function showHeader() {
  const { run, certificates } = report;
  $("#command").textContent = printable(["touchmove", run.command, run.spec].filter(Boolean).join(" "));
  $("#verdicts").append(...nodes(
    certificates.length > 0 ? certificates.map(certificateView) : runView(),
    certificates.length > 1 && [totalsView(), tableView(certificates)]));
  $("#problems").append(...nodes(
    problemBox("failed", "Errors of the run", report.errors),
    problemBox("failed", "Requirements that are not met", report.unmet),
    problemBox("failed", "Known failures that now pass", report.stale),
    problemBox("warned", "Doubts about the scenarios", report.warnings)));
  const verdicts = new Set([...document.querySelectorAll("h1 span")].map((words) => words.textContent));
  document.title = `${[...verdicts].join(", ")}: ${$("#command").textContent} on ${report.targets.join(", ")}`;

  const settings = { version: run.version, seed: run.seed, games: run.games, revision: run.revision, require: run.require, suite: run.suite };
  $("#facts").append(...factRows(Object.entries(settings).map(([name, value]) => [name, (value || value === 0) && code([value].flat().join(", "))])));
}
