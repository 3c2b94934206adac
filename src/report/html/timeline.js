// The moments that lead to a divergence, and what the reference and the target showed at each.

const OFFENDING = ">> ";

/** Lines of a log. The offending request is marked. */
function listing(caption, lines) {
  if (!lines?.length) return null;
  const line = (text) => text.startsWith(OFFENDING)
    ? el("mark", {}, el("b", { className: "flag" }, "offending request"), text.slice(OFFENDING.length))
    : el("span", {}, text);
  return el("figure", { className: "listing" }, el("figcaption", {}, caption), el("pre", { tabIndex: 0 }, lines.map(line)));
}

function boardFigures({ fen, shown = {} }, previous, divergence) {
  const position = divergence?.fen || fen;
  if (!position) return [];
  // A refused move is about the position before it, and a wrong perft count about one further on.
  const isOfMoment = !fen || position === fen;
  const theirs = isOfMoment && shown.fen && !looksAlike(position, shown.fen) && shown.fen;
  const marked = [...(divergence?.board?.marked ?? []), ...(theirs ? differingSquares(position, theirs) : [])];
  const changed = isOfMoment && previous?.fen ? differingSquares(position, previous.fen) : [];
  const caption = isOfMoment ? "reference" : position === previous?.fen ? "reference, before this move" : "reference, at the position in question";
  return [
    boardFigure(caption, position, { marked, changed, otherFen: theirs, aside: divergence?.board?.aside }),
    theirs && boardFigure("target", theirs, { marked, otherFen: position }),
  ];
}

function ledFigures(shown, frames) {
  if (!frames && !shown.leds) return null;
  const figures = frames ? [ledFigure("expected LEDs", frames.expected, frames), ledFigure("actual LEDs", frames.actual, frames)] : ledFigure("LEDs", shown.leds);
  return el("div", { className: "lights" }, figures, ledLegend(frames ? [frames.expected, frames.actual] : [shown.leds], Boolean(frames)));
}

/** `divergence` is given only at the moment where it was found. */
function momentView(moment, previous, divergence) {
  const { clocks, shown = {} } = moment;
  const position = divergence?.fen || moment.fen;
  const isNew = (text) => text !== divergence?.expected && text !== divergence?.actual;
  const texts = [["position", position], ["target's position", shown.fen !== moment.fen && shown.fen], ["clocks", clocks], ["target's clocks", shown.clocks], ["target's outcome", shown.outcome]];
  const figures = nodes(boardFigures(moment, previous, divergence), ledFigures(shown, divergence?.leds));
  return nodes(
    figures.length > 0 && el("div", { className: "figures" }, figures),
    el("div", { className: "texts" },
      facts(texts.map(([name, text]) => [name, text && isNew(text) && code(text)])),
      divergence?.proof ? listing("proof", divergence.proof) : listing("on the wire", shown.wire),
      listing("serial output", shown.serial)),
  );
}

/** Gives its `node`, and `step`, which moves it by a number of moments. */
function timelineView({ timeline, divergence }) {
  const moments = timeline.length ? timeline : [{}];
  const last = moments.length - 1;
  const [label, view] = [el("output"), el("div", { className: "moment" })];
  const labels = timeline.map((moment, index) => button(moment.label, () => show(index), { className: index === last ? "diverges" : "", tabIndex: -1 }));
  const list = el("div", { className: "moments" }, labels);
  const [earlier, later] = [button("← Earlier", () => step(-1)), button("Later →", () => step(1))];
  let current = last;

  function show(index) {
    labels[current]?.removeAttribute("aria-current");
    current = Math.min(Math.max(index, 0), last);
    labels[current]?.setAttribute("aria-current", "step");
    [earlier.ariaDisabled, later.ariaDisabled] = [String(current === 0), String(current === last)];
    label.replaceChildren(...nodes(el("b", {}, moments[current].label), current === last && [" ", el("b", { className: "flag" }, "diverges here")]));
    view.replaceChildren(...momentView(moments[current], moments[current - 1], current === last ? divergence : undefined));
    // Nothing has a size until it is in the page.
    requestAnimationFrame(() => {
      if (labels[current]) centre(list, labels[current]);
      const offending = view.querySelector("mark");
      if (offending) centre(offending.parentNode, offending);
    });
  }
  const step = (by) => show(current + by);
  show(last);
  const controls = timeline.length > 0 && [el("div", { className: "stepper" }, last > 0 && [earlier, later], label), last > 0 && list];
  return { node: el("div", { className: "timeline" }, controls, view), step, rewind: () => show(last) };
}
