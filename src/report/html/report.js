// The data of data.rs, and the addresses within the page.

const report = JSON.parse($("#report").textContent);
const hasSeveralTargets = report.targets.length > 1;

const VERDICTS = ["failed", "warned", "known", "not-checked", "skipped", "passed"];

const cases = report.cases.map(([scenario, file, verdict, target, reason, findings, blockedBy]) => {
  const text = (index) => report.texts[index];
  return { scenario, file, verdict, target: text(target), reason: text(reason), findings: findings.map(text), blockedBy: text(blockedBy) };
});

/** A Map from each key that `keysOf` gives to the items that have it. */
function grouped(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return groups;
}

// One fault of two targets is two findings with one id.
const findingsById = grouped(report.findings, (finding) => [finding.id]);
const findingsByClause = grouped(report.findings, (finding) => finding.clauses);
const blockedCases = grouped(cases, (item) => (item.blockedBy ? [item.blockedBy] : []));
report.findings.forEach((finding, index) => {
  finding.rank = index + 1;
  finding.verdict = finding.known !== undefined ? "known" : finding.level === "must" ? "failed" : "warned";
});

function findingOf(id, target) {
  const namesakes = findingsById.get(id);
  return namesakes?.find((finding) => finding.target === target) ?? namesakes?.[0];
}

/** What the address says: `finding` and `on` (its target), `filter`, `show` (a verdict) and `section`. */
const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const addressOf = (view) => `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
const viewOf = (finding) => ({ finding: finding.id, on: findingsById.get(finding.id).length > 1 && finding.target });

const link = (view, ...children) => el("a", { href: addressOf(view) }, children);
const clauseLink = (id) => link({ filter: id, section: "clauses" }, code(id));

function findingLink(id, target) {
  const finding = findingOf(id, target);
  return finding ? link(viewOf(finding), code(id)) : code(id);
}

/** `text`, with a link for each finding that it names. */
function withLinks(text, target) {
  return text.split(/([\w.-]+-[0-9a-f]{6})\b/).map((part) => (findingsById.has(part) ? findingLink(part, target) : part));
}
