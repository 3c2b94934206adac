"use strict";
// Boards and LED frames.

/** An element. Children that are strings become text nodes, so nothing in a report is ever markup. */
function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child !== null && child !== undefined && child !== false));
  return node;
}

// U+FE0E keeps the black pawn from being drawn as an emoji.
const GLYPHS = { K: "♔", Q: "♕", R: "♖", B: "♗", N: "♘", P: "♙", k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\ufe0e" };
const LED_LETTERS = { white: "W", red: "R", green: "G", blue: "B", pink: "P", gold: "Y", amber: "A", other: "O" };

function grid(caption, className, files, ranks, cell) {
  const row = (rank, y) => el("tr", {}, el("th", {}, rank), [...files].map((file, x) => cell(file + rank, x, y)));
  const footer = el("tr", {}, el("th"), [...files].map((file) => el("th", {}, file)));
  return el("figure", {}, el("figcaption", {}, caption), el("table", { className: `grid ${className}` }, [...ranks].map(row), footer));
}

/** Any FEN, DFEN or SFEN. */
function boardFigure(caption, fen, marked) {
  const cells = (row) => (row.match(/\+?[a-z]|\d/gi) ?? []).flatMap((item) => (/\d/.test(item) ? Array(Number(item)).fill("") : item));
  const rows = fen.split(" ")[0].split("/").map(cells);
  const shogi = rows.length === 9;
  const [files, ranks] = shogi ? ["987654321", "abcdefghi"] : ["abcdefgh", "87654321"];
  return grid(caption, shogi ? "board shogi" : "board", files, ranks, (square, x, y) => {
    const piece = rows[y]?.[x] ?? "";
    const glyph = shogi ? undefined : GLYPHS[piece];
    const cell = el("td", { title: `${square} ${piece}` }, glyph ?? piece);
    cell.classList.toggle("dark", !shogi && (x + y) % 2 === 1);
    cell.classList.toggle("letter", !glyph);
    cell.classList.toggle("black", piece !== piece.toUpperCase());
    cell.classList.toggle("marked", marked.includes(square));
    return cell;
  });
}

/** With `frames`, the squares where the expected and the actual frame differ are marked. */
function ledFigure(caption, leds, frames) {
  return grid(caption, "leds", "abcdefgh", "87654321", (square) => {
    const colour = leds[square];
    const known = Object.hasOwn(LED_LETTERS, colour);
    const className = known ? colour : colour ? "other" : "";
    const cell = el("td", { className, title: `${square} ${colour ?? "off"}` }, known ? LED_LETTERS[colour] : colour && "*");
    const expected = frames?.expected[square];
    cell.classList.toggle("marked", Boolean(frames) && expected !== "any" && expected !== frames.actual[square]);
    return cell;
  });
}
