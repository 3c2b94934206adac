// The findings, clauses and cases that the filter leaves, a screenful at a time.

const PAGE_SIZE = 100;

const worstFirst = (items) => VERDICTS.flatMap((verdict) => items.filter((item) => item.verdict === verdict));
const row = (verdict, name, ...rest) => el("li", {}, badge(verdict), el("div", {}, name), el("div", {}, rest));
const remark = (...children) => el("div", { className: "faint" }, children);

function clauseRow({ id, verdict, level, text, reason }) {
  const findings = findingsByClause.get(id) ?? [];
  const links = findings.map((finding) => [findingLink(finding.id, finding.target), hasSeveralTargets && ` on ${finding.target_label}`]);
  return row(verdict, [code(id), " ", faint(level)], statementView(text), reason && remark(withLinks(reason)), links.length > 0 && remark(links.length > 1 ? "findings " : "finding ", joined(links)));
}

function caseRow({ scenario, file, verdict, target, reason, findings, blockedBy }) {
  const others = [...new Set(findings)].filter((id) => id !== blockedBy);
  return row(verdict, [scenario, file && remark(code(file)), hasSeveralTargets && remark("on ", code(target))],
    reason && withLinks(reason, target),
    others.length > 0 && remark(others.length > 1 ? "findings " : "finding ", joined(others.map((id) => findingLink(id, target)))),
    blockedBy && remark("the rest is blocked by ", findingLink(blockedBy, target)));
}

class List {
  /** `words` gives what the filter looks at in an item, beside its verdict. */
  constructor(name, items, view, words) {
    Object.assign(this, { name, items, view, words, matching: [], shown: 0, section: $(`#${name}`), rows: $(`#${name} .rows`) });
    this.more = this.section.appendChild(button("", () => this.showFirst(this.shown + 5 * PAGE_SIZE), { className: "more" }));
    this.link = $("#sections").appendChild(el("a"));
  }

  /** Leaves the items that have the verdict `show` and every word of `filter`. */
  narrow({ filter = "", show }) {
    const wanted = filter.toLowerCase().split(/\s+/).filter(Boolean);
    const textOf = (item) => (item.searchText ??= [item.verdict, ...this.words(item)].join(" ").toLowerCase());
    this.matching = this.items.filter((item) => (!show || item.verdict === show) && wanted.every((word) => textOf(item).includes(word)));
    const [count, total] = [this.matching.length, this.items.length].map(number);
    this.section.hidden = this.link.hidden = this.matching.length === 0;
    this.section.querySelector("h2 small").textContent = count === total ? total : `${count} of ${total}`;
    this.link.textContent = `${capitalised(this.name)} ${count}`;
    this.link.href = addressOf({ filter, show, section: this.name });
    this.rows.replaceChildren();
    this.shown = 0;
    this.showFirst(PAGE_SIZE);
  }

  showFirst(count) {
    const wanted = Math.min(count, this.matching.length);
    for (; this.shown < wanted; this.shown++) this.rows.append(this.view(this.matching[this.shown]));
    for (; this.shown > wanted; this.shown--) this.rows.lastChild.remove();
    this.more.hidden = this.shown === this.matching.length;
    this.more.textContent = `Show more (${number(this.matching.length - this.shown)} left)`;
  }
}

const findingList = new List("findings", report.findings, (finding) => cardOf(finding).node,
  (it) => [it.id, ...it.clauses, headlineOf(it), it.statement, SEVERITIES[it.severity], it.scenario, it.place, it.known, hasSeveralTargets ? it.target : ""]);
const lists = [
  findingList,
  new List("clauses", worstFirst(report.clauses), clauseRow,
    (it) => [it.id, it.level, it.text, it.reason, ...(findingsByClause.get(it.id) ?? []).map((finding) => finding.id)]),
  new List("cases", worstFirst(cases), caseRow,
    (it) => [it.scenario, it.file, it.reason, ...it.findings, it.blockedBy ? "blocked" : "", hasSeveralTargets ? it.target : ""]),
];
