// The card of one finding.

const SEVERITIES = { fatal: "crash, hang or lost game", "wrong-state": "wrong state", "wrong-signal": "wrong signal", warning: "warning" };
/** Ends a text that the report has cut short. */
const CUT = "…";

const headlineOf = ({ divergence, message }) => [divergence.context, message].filter(Boolean).join(", ");

/** What `moves` has more often than `others`. */
function surplus(moves, others) {
  const unmatched = grouped(others, (move) => [move]);
  return moves.filter((move) => unmatched.get(move)?.pop() === undefined);
}

function moveDifference({ expected, actual }) {
  // A turn of Dice Chess has spaces in it, and then commas part the turns.
  const separator = [expected, actual].some((list) => list.includes(", ")) ? ", " : " ";
  const read = (list) => list.split(separator).filter((move) => move && !move.endsWith(CUT));
  const [ours, theirs] = [read(expected), read(actual)];
  const row = (name, moves, list) => [name, moves.length > 0 && [joined(moves.map((move) => el("code", { className: `move ${name}` }, move)), " "), list.endsWith(CUT) && " and more"]];
  return [row("missing", surplus(ours, theirs), expected), row("extra", surplus(theirs, ours), actual)];
}

/** `text`, with the parts that `other` does not have in the same place marked. */
function withDifferences(text, other) {
  const [parts, others] = [text, other].map((it) => it.split(/([ /])/));
  return el("code", {}, parts.length === others.length && parts.length > 1 ? parts.map((part, index) => (part === others[index] ? part : el("mark", {}, part))) : text);
}

function difference(divergence) {
  const { expected, actual, field, message, leds } = divergence;
  if (field === "legal" && message.includes("legal moves differ")) return moveDifference(divergence);
  if (leds) return [];
  return [["expected", expected && withDifferences(expected, actual)], ["actual", actual && withDifferences(actual, expected)]];
}

/** Where it shows, and what it hides. */
function extent(finding) {
  const { id, count, shared = {}, target } = finding;
  const always = count > 2 ? ["from", "to"].filter((end) => shared[end]).map((end) => `, always ${end} ${shared[end]}`) : [];
  const stopped = (blockedCases.get(id) ?? []).filter((item) => !hasSeveralTargets || item.target === target).length;
  const unchecked = report.clauses.filter((clause) => clause.verdict === "not-checked" && clause.reason?.includes(id));
  const others = finding.clauses.filter((clause) => clause !== finding.clause);
  return [
    ["also breaks", others.length > 0 && joined(others.map(clauseLink))],
    ["seen in", [link({ filter: id, section: "cases" }, plural(count, "case")), always, stopped > 0 && `; it ended ${number(stopped)} early`]],
    ["left unchecked", unchecked.length > 0 && joined(unchecked.map((clause) => clauseLink(clause.id)))],
  ];
}

function findingBody(finding, timeline) {
  const { clause, statement, divergence, scenario, place, again } = finding;
  const address = () => new URL(addressOf(viewOf(finding)), location.href).href;
  return el("div", { className: "body" },
    facts([
      ["known", finding.known],
      ["clause", [clauseLink(clause), ` (${divergence.level})`, statement && [": ", statementView(statement)]]],
      ...extent(finding),
      ["example", [scenario, place !== scenario && [" ", faint(code(place))]]],
      ...difference(divergence),
    ]),
    timeline.node,
    el("div", { className: "again" }, again && [code(again), copyButton("Copy command", () => again)], copyButton("Copy link", address)));
}

const cards = new Map();

/** Its `node`, and `open` and `step`. A card is built once, and its body only when it is first opened. */
function cardOf(finding) {
  if (cards.has(finding)) return cards.get(finding);
  const { id, rank, verdict, severity, count } = finding;
  const notes = [code(id), verdict !== "warned" && SEVERITIES[severity], plural(count, "case"), hasSeveralTargets && `on ${finding.target_label}`];
  const summary = el("summary", {},
    el("span", { className: "rank" }, String(rank)),
    el("span", { className: "headline" }, headlineOf(finding)),
    el("span", { className: "notes" }, badge(verdict), notes.filter(Boolean).map((note) => faint(note))));
  const node = el("details", { className: `finding is-${verdict}` }, summary);
  let timeline;
  const open = () => {
    if (!timeline) node.append(findingBody(finding, (timeline = timelineView(finding))));
    node.open = true;
  };
  // A browser's search within the page can open it too.
  node.addEventListener("toggle", () => node.open && open());
  const card = { finding, node, summary, open, step: (by) => timeline?.step(by), rewind: () => timeline?.rewind() };
  return cards.set(finding, card).get(finding);
}
