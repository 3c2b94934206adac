// The page API and the agent panel. The match itself runs in the mock. Text goes in only as text.
"use strict";
(() => {
  const GLYPHS = { K: "♔", Q: "♕", R: "♖", B: "♗", N: "♘", P: "♙", k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\ufe0e" };
  const POLL_MS = 100;
  const $ = (id) => document.getElementById(id);
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const refusal = (code, message) => ({ ok: false, error: { code, message } });
  let { page, showsPanel } = JSON.parse(document.body.dataset.start);

  function element(tag, text = "", className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  async function request(path, body) {
    const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const answer = await fetch(`_control/seats${path}`, body === undefined ? {} : post).catch((error) => {
      showStopped(true);
      throw error;
    });
    return answer.json();
  }

  function showStopped(isStopped) {
    $("stopped").hidden = !isStopped;
    $("status").hidden = isStopped;
    $("board").style.opacity = isStopped ? 0.4 : 1;
  }

  // A replay has no seats, and so no code.
  const tablePath = () => page.panel[0] && `/${page.panel[0].code}`;

  async function refresh() {
    const [path, before] = [tablePath(), page];
    const fresh = path && (await request(path));
    // A mock that was started again does not know this table.
    if (path && path === tablePath()) showStopped(!fresh.game);
    // The answer to a move may have overtaken this one.
    if (fresh?.game && page === before) show(fresh);
  }

  function show(fresh) {
    const changed = JSON.stringify(fresh) !== JSON.stringify(page);
    page = fresh;
    if (changed) draw();
  }

  function draw() {
    const { result } = page.observation;
    $("title").textContent = `${page.game}: ${page.seats.map((seat) => seat.kind).join(" v ")}`;
    $("aside").textContent = page.diagram.aside ?? "";
    $("status").textContent = result
      ? `${result.winner ? `${result.winner} wins` : "A draw"} (${result.reason.replaceAll("_", " ")})`
      : `${page.turn} (${page.observation.toMove}) to move`;
    $("mc-agent-state").textContent = page.text;
    drawBoard();
    drawPanel();
  }

  function drawBoard() {
    const { files, ranks, rows } = page.diagram;
    const square = (piece) => {
      if (piece === ".") return element("td");
      if (page.game !== "shogi") return element("td", GLYPHS[piece] ?? piece);
      const cell = element("td");
      cell.append(element("div", piece.toUpperCase(), piece === piece.toLowerCase() ? "second" : ""));
      return cell;
    };
    const row = (label, cells) => {
      const line = element("tr");
      line.append(element("th", label), ...cells);
      return line;
    };
    $("board").className = page.game;
    $("board").replaceChildren(
      ...rows.map((pieces, index) => row(ranks[index], pieces.split(" ").map(square))),
      row("", [...files].map((file) => element("th", file))),
    );
  }

  const openSeats = () => page.panel.filter((seat) => seat.status !== "ended");

  function drawPanel() {
    $("invite").hidden = showsPanel || !tablePath();
    $("say").hidden = !showsPanel;
    $("seats").replaceChildren(...(showsPanel ? openSeats().map(seatRow) : []));
    $("chat").replaceChildren(...page.chat.map(({ from, text }) => element("li", `${from}: ${text}`)));
  }

  function seatRow(seat) {
    const who = seat.name ? `${seat.name} (${seat.app ?? "no app"}), ${seat.tag}, ${seat.status}` : `code ${seat.code}`;
    const row = element("li", `${seat.seat}, ${seat.role}: ${who}`);
    const button = (label, body) => Object.assign(element("button", label), { onclick: () => press(seat, body) });
    if (seat.status === "pending") row.append(button("Accept", { press: "accept", tag: seat.tag }));
    if (seat.name) row.append(button("Not mine", { press: "not_mine" }));
    return row;
  }

  async function press(seat, body) {
    const answer = await request(`/${seat.code}`, body);
    $("error").textContent = answer.error?.message ?? "";
    if (!answer.error) show(answer);
  }

  function openPanel() {
    showsPanel = true;
    drawPanel();
  }

  async function follow() {
    for (;;) {
      await sleep((showsPanel ? 3 : 10) * POLL_MS);
      await refresh().catch(() => {});
    }
  }

  // The seat that a call is for: the one named, or the agent's seat whose turn it is.
  function seatOf(options) {
    const named = options?.seat ?? (page.agentSeats.includes(page.turn) ? page.turn : page.agentSeats[0]);
    const seat = typeof named === "number" ? `p${named}` : named;
    return page.agentSeats.includes(seat) ? seat : undefined;
  }

  const noSeat = () => refusal("NO_SEAT", `the agent seats are: ${page.agentSeats.join(", ") || "none"}`);

  const api = {
    async info() {
      return structuredClone({ game: page.game, seats: page.seats, agentSeats: page.agentSeats, teams: null });
    },

    async rules() {
      return { manifest: { id: page.game, players: 2, actions: structuredClone(page.actions) }, spec_untrusted: page.spec };
    },

    async waitForTurn(timeout = 10000, options = undefined) {
      if (typeof timeout === "object") [timeout, options] = [options ?? timeout?.timeout ?? 10000, timeout];
      const deadline = performance.now() + Number(timeout);
      for (;;) {
        const seat = seatOf(options);
        if (!seat && options?.seat !== undefined) return noSeat();
        const status = page.observation.result ? "over" : page.turn === seat ? "your_turn" : "timeout";
        if (status !== "timeout" || !(performance.now() < deadline)) {
          const legalActions = status === "your_turn" ? page.legal : [];
          return structuredClone({ status, seat, observation: page.observation, legalActions, text_untrusted: page.text });
        }
        await sleep(Math.min(POLL_MS, deadline - performance.now()));
        await refresh();
      }
    },

    async act(action, options = undefined) {
      // The spec says to pass { seat } in calls, so it may also ride on the action.
      if (page.agentSeats.length > 1 && action?.seat !== undefined) {
        const { seat, ...rest } = action;
        [action, options] = [rest, { seat }];
      }
      const seat = seatOf(options);
      if (!seat || !tablePath()) return noSeat();
      const answer = await request(`${tablePath()}/act`, { player: Number(seat.slice(1)), action });
      if (!answer.page) return refusal("BAD_REQUEST", answer.error?.message ?? "the action is too large");
      show(answer.page);
      return answer.reply;
    },

    async result() {
      return structuredClone(page.observation.result ?? { over: false, winner: null, winners: [], scores: {} });
    },

    async newMatch(options = undefined) {
      const seats = options?.seats ?? page.seats.map((seat) => seat.kind);
      const opened = await request("", { game: page.game, seats, accept: false });
      if (opened.error) return opened;
      const [old] = openSeats();
      if (old) await request(`/${old.code}`, { press: "close", reason: "new_match" });
      show(await request(`/${opened.code}`));
      return { ok: true, ...(await api.info()) };
    },
  };

  $("invite").onclick = openPanel;
  $("say").onsubmit = (event) => {
    event.preventDefault();
    for (const seat of openSeats().slice(0, 1)) press(seat, { press: "say", text: event.target.elements.text.value });
    event.target.reset();
  };
  window.robokade = window.metachromia = api;
  draw();
  follow();
})();
