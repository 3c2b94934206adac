// Boards, hands and LED frames.

// U+FE0E keeps the pawn from being drawn as an emoji.
const GLYPHS = { K: "♚", Q: "♛", R: "♜", B: "♝", N: "♞", P: "♟\ufe0e" };
const LED_LETTERS = new Map(Object.entries({ white: "W", red: "R", green: "G", blue: "B", pink: "P", gold: "Y", amber: "A", other: "O", any: "*" }));
const LED_MEANINGS = new Map(Object.entries({ other: "another colour", any: "any colour, or off" }));
const CHESS_SQUARES = { files: "abcdefgh", ranks: "87654321" };
const SHOGI_SQUARES = { files: "987654321", ranks: "abcdefghi" };

function grid(className, { files, ranks }, cell) {
  const row = (rank) => el("tr", {}, el("th", {}, rank), [...files].map((file) => cell(file + rank)));
  return el("table", { className: `grid ${className}` }, [...ranks].map(row), el("tr", {}, el("th"), [...files].map((file) => el("th", {}, file))));
}

const figure = (caption, ...children) => el("figure", {}, el("figcaption", {}, caption), children);

/** Any FEN, DFEN or SFEN, however wrong. `pieces` has an entry for every square. */
function readPosition(fen) {
  const [placement, , hands = ""] = fen.trim().split(/\s+/);
  const cells = (row) => (row.match(/\+?[a-z]|\d/gi) ?? []).flatMap((item) => (/\d/.test(item) ? Array(Number(item)).fill("") : item));
  const rows = placement.split("/").map(cells);
  const isShogi = rows.length === 9;
  const squares = isShogi ? SHOGI_SQUARES : CHESS_SQUARES;
  const pieces = new Map([...squares.ranks].flatMap((rank, y) => [...squares.files].map((file, x) => [file + rank, rows[y]?.[x] ?? ""])));
  return { isShogi, squares, pieces, hands: isShogi ? [...hands.matchAll(/(\d*)(\+?[a-z])/gi)] : [] };
}

function differingSquares(fen, other) {
  const theirs = readPosition(other).pieces;
  return [...readPosition(fen).pieces].filter(([square, piece]) => theirs.get(square) !== piece).map(([square]) => square);
}

const handsOf = (fen) => readPosition(fen).hands.map(([text]) => text).sort().join();
const looksAlike = (fen, other) => differingSquares(fen, other).length === 0 && handsOf(fen) === handsOf(other);
const isUpperCase = (piece) => piece === piece.toUpperCase();

function pieceView(piece, isShogi) {
  const glyph = !isShogi && GLYPHS[piece.toUpperCase()];
  const shape = isShogi ? "tile" : glyph ? "glyph" : "disc";
  return el("span", { className: `${shape} ${isUpperCase(piece) ? "upper" : "lower"}${piece.startsWith("+") ? " promoted" : ""}` }, glyph || piece);
}

/** `otherFen` is the position that it is compared with. */
function handView(side, fen, otherFen) {
  const held = (text) => readPosition(text).hands.filter(([, , piece]) => isUpperCase(piece) === (side === "black"));
  const written = (text) => held(text).map(([pieces]) => pieces).sort().join();
  const pieces = held(fen).map(([, count, piece]) => el("span", { title: `${count || 1} ${piece}` }, pieceView(piece, true), count && `×${count}`));
  const hand = el("div", { className: `hand ${side}` }, faint(`${side}'s hand`), pieces.length ? pieces : faint("empty"));
  hand.classList.toggle("marked", Boolean(otherFen) && written(fen) !== written(otherFen));
  return hand;
}

/** `marked` are the squares in question, and `changed` those of the last move. */
function boardFigure(caption, fen, { marked, changed = [], otherFen, aside }) {
  const { isShogi, squares, pieces } = readPosition(fen);
  const board = grid(isShogi ? "board shogi" : "board chess", squares, (square) => {
    const piece = pieces.get(square);
    const cell = el("td", { title: `${square} ${piece}`.trim() }, piece && pieceView(piece, isShogi));
    cell.classList.toggle("changed", changed.includes(square));
    cell.classList.toggle("marked", marked.includes(square));
    return cell;
  });
  return isShogi ? figure(caption, handView("white", fen, otherFen), board, handView("black", fen, otherFen)) : figure(caption, board, aside && faint(aside));
}

const ledColour = (colour) => (!colour ? "off" : LED_LETTERS.has(colour) ? colour : "other");
const led = (tag, colour, properties) => el(tag, { className: `led ${ledColour(colour)}`, ...properties }, LED_LETTERS.get(ledColour(colour)));

/** With `frames`, the squares where the expected and the actual frame differ are marked. */
function ledFigure(caption, leds, frames) {
  return figure(caption, grid("leds", CHESS_SQUARES, (square) => {
    const cell = led("td", leds[square], { title: `${square} ${leds[square] ?? "off"}` });
    const expected = frames?.expected[square];
    cell.classList.toggle("marked", Boolean(frames) && expected !== "any" && expected !== frames.actual[square]);
    return cell;
  }));
}

/** Names the colours that `pictures` use. */
function ledLegend(pictures, hasMarks) {
  const colours = new Set([...pictures.flatMap(Object.values).map(ledColour), "off"]);
  const entries = [...colours].map((colour) => el("li", {}, led("span", colour !== "off" && colour), LED_MEANINGS.get(colour) ?? colour));
  return el("ul", { className: "legend", ariaLabel: "Legend" }, entries, hasMarks && el("li", {}, el("span", { className: "led off marked" }), "differs"));
}
