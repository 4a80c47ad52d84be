// Draws the outline as a graph. Every claim gets the same box and colour, whatever its side or its replies.
"use strict";
(() => {
  const map = document.getElementById("map");
  const canvas = map.querySelector(".map-canvas");
  const WIDTH = 236, HEIGHT = 88, COLUMN = 336, ROW = 100, GUTTER = 28, SMALLEST_READABLE = 0.5;
  const WIDE = /[\u2e80-\ud7af\uff00-\uffef]/u;
  const places = new Map();

  // Up to three lines, broken at spaces or between Chinese characters.
  function wrapped(text) {
    const lines = [""];
    const size = (words) => [...words].reduce((cells, char) => cells + (WIDE.test(char) ? 2 : 1), 0);
    for (const word of text.replace(/\s+/g, " ").match(/[\u2e80-\ud7af\uff00-\uffef][，。、；：？！）]?|[^ \u2e80-\ud7af\uff00-\uffef]{1,28} ?| /gu) ?? []) {
      if (size(lines.at(-1) + word.trimEnd()) > 30) {
        if (lines.length === 3) return `${lines.join("\n").trimEnd()}…`;
        lines.push("");
      }
      lines[lines.length - 1] += word;
    }
    return lines.join("\n");
  }

  function read() {
    const outline = document.getElementById("map-outline");
    const claims = [...outline.querySelectorAll("[data-node]")].map((item) => ({
      id: item.dataset.node,
      under: item.dataset.under,
      text: [...item.querySelectorAll(":scope > .words")].map((words) => words.textContent).join(" / "),
      author: item.dataset.author,
      note: item.dataset.note,
      more: "more" in item.dataset,
      arrows: [...item.querySelectorAll(":scope > .meta [data-arrow]")].map((link) => link.dataset),
    }));
    return { debate: outline.dataset.debate, claims };
  }

  // A piece that bears on one beside it, such as its reason, is drawn as a reply to that one would be.
  function rehang(claims) {
    const byId = new Map(claims.map((claim) => [claim.id, claim]));
    const isWithin = (id, outer) => id === outer || (byId.has(id) && isWithin(byId.get(id).under, outer));
    const asPosted = new Map(claims.map(({ id, under }) => [id, under]));
    for (const claim of claims) {
      claim.arrows = claim.arrows.filter(({ arrow }) => byId.has(arrow));
      if (claim.arrows.some(({ arrow }) => arrow === claim.under)) continue;
      const beside = claim.arrows.find(({ arrow }) => asPosted.get(arrow) === claim.under && !isWithin(arrow, claim.id));
      if (beside) claim.under = beside.arrow;
    }
  }

  // Trees from left to right, stacked under the question. A stack of `tallest` rows is followed by one beside it.
  function stack(debate, under, tallest) {
    places.clear();
    places.set(debate, { x: 0, y: -ROW - GUTTER });
    let row = 0, rows = 0, left = 0, right = 0;
    const place = (id, x) => {
      const below = under(id).map((claim) => place(claim.id, x + COLUMN));
      const own = below.length ? (below[0] + below.at(-1)) / 2 : row++;
      places.set(id, { x, y: own * ROW });
      [right, rows] = [Math.max(right, x), Math.max(rows, row)];
      return own;
    };
    for (const claim of under(debate)) {
      if (row >= tallest) [row, left] = [0, right + WIDTH + 2 * GUTTER];
      place(claim.id, left);
    }
    return Math.min(canvas.clientWidth / (right + WIDTH), canvas.clientHeight / ((rows + 1.3) * ROW), 1);
  }

  // The stacks get the height at which the whole map is drawn largest.
  function layOut(debate, claims) {
    const hanging = new Map([debate, ...claims.map(({ id }) => id)].map((id) => [id, []]));
    for (const claim of claims) hanging.get(claim.under).push(claim);
    const under = (id) => hanging.get(id);
    const zooms = claims.map((_, index) => stack(debate, under, index + 1));
    stack(debate, under, zooms.lastIndexOf(Math.max(...zooms)) + 1);
  }

  function elements() {
    const { debate, claims } = read();
    rehang(claims);
    layOut(debate, claims);
    const found = new Map();
    const node = (id, label, classes) => found.set(id, { data: { id, label }, position: { ...places.get(id) }, classes });
    const edge = (source, target, classes, label = "") => found.set(`${source} ${target} ${label}`, { data: { source, target, label }, classes });
    const corner = (x, y) => {
      const id = `corner ${x} ${y}`;
      found.set(id, { data: { id }, position: { x, y }, classes: "corner" });
      return id;
    };
    node(debate, wrapped(map.dataset.question), "box question");
    // One line runs from the question along the top of the stacks, and down the side of each.
    const top = -(ROW + GUTTER) / 2;
    let along = corner(-WIDTH / 2 - GUTTER, top), down = null, spine = null;
    if (claims.length) {
      const start = corner(-WIDTH / 2 - GUTTER, -ROW - GUTTER);
      edge(debate, start);
      edge(start, along);
    }
    for (const claim of claims) {
      const name = [...claim.author], author = name.length > 24 ? `${name.slice(0, 23).join("")}…` : claim.author;
      node(claim.id, `${wrapped(claim.note ? `[${claim.note}] ${claim.text}` : claim.text)}\n— ${author}${claim.more ? "  ⋯" : ""}`, "box");
      for (const { arrow, label } of claim.arrows) edge(claim.id, arrow, arrow === claim.under ? "said reply" : "said across", label);
      if (claim.under === debate) {
        const x = places.get(claim.id).x - WIDTH / 2 - GUTTER;
        if (x !== spine) {
          down = corner(x, top);
          if (down !== along) edge(along, down);
          [along, spine] = [down, x];
        }
        const level = corner(x, places.get(claim.id).y);
        edge(down, level);
        edge(level, claim.id);
        down = level;
      } else if (!claim.arrows.some(({ arrow }) => arrow === claim.under)) {
        edge(claim.id, claim.under, "reply");
      }
    }
    return [...found.values()];
  }

  function style() {
    const value = (name) => getComputedStyle(map).getPropertyValue(`--${name}`).trim();
    const text = { "font-family": "sans-serif", label: "data(label)" };
    return [
      { selector: ".corner", style: { width: 1.2, height: 1.2, shape: "rectangle", "background-color": value("edge") } },
      { selector: ".box", style: { ...text, shape: "round-rectangle", width: WIDTH, height: HEIGHT, "font-size": 14, "line-height": 1.3, color: value("ink"), "text-wrap": "wrap", "text-max-width": 2 * WIDTH, "text-valign": "center", "background-color": value("page"), "border-width": 1, "border-color": value("edge") } },
      { selector: ".question", style: { "background-color": value("wash"), "border-color": value("accent") } },
      { selector: "edge", style: { width: 1.2, "line-color": value("edge"), "curve-style": "straight" } },
      { selector: ".reply", style: { "source-endpoint": "-50% 0%", "target-endpoint": "50% 0%" } },
      { selector: ".said", style: { ...text, "font-size": 12, "text-wrap": "wrap", "text-max-width": COLUMN - WIDTH - 28, color: value("soft"), "text-background-color": value("card"), "text-background-opacity": 1, "text-background-padding": 2, "target-arrow-shape": "triangle", "target-arrow-color": value("edge") } },
      { selector: ".across", style: { "curve-style": "bezier", "line-style": "dashed" } },
    ];
  }

  map.hidden = false;
  const graph = cytoscape({ container: canvas, elements: elements(), style: style(), layout: { name: "preset", fit: false }, autoungrabify: true, autounselectify: true, minZoom: 0.08, maxZoom: 2 });
  const showAll = () => {
    graph.fit(undefined, 24);
    if (graph.zoom() > 1.2) graph.zoom(1.2).center();
  };
  const zoom = (factor) => graph.zoom({ level: graph.zoom() * factor, renderedPosition: { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 } });
  const tools = { in: () => zoom(1.3), out: () => zoom(1 / 1.3), fit: showAll };
  const keys = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

  showAll();
  if (!map.dataset.refresh && graph.zoom() < SMALLEST_READABLE) {
    const { x1, y1 } = graph.elements().boundingBox(), level = 0.8;
    graph.viewport({ zoom: level, pan: { x: 16 - x1 * level, y: 16 - y1 * level } });
  }
  graph.on("tap", ".box", ({ target }) => {
    if (map.dataset.refresh) return;
    const further = document.querySelector(`[data-node="${target.id()}"] > .meta [data-further]`);
    location.assign(further?.href ?? `/${target.id()[0]}/${target.id()}`);
  });
  for (const button of map.querySelectorAll("[data-zoom]")) button.addEventListener("click", tools[button.dataset.zoom]);
  canvas.addEventListener("keydown", (event) => {
    const tool = { "+": tools.in, "=": tools.in, "-": tools.out }[event.key];
    if (!tool && !keys[event.key]) return;
    event.preventDefault();
    if (tool) tool();
    else graph.panBy({ x: keys[event.key][0], y: keys[event.key][1] });
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => graph.style(style()));

  // Only the projector redraws by itself. Elsewhere the map would move under someone who is reading it.
  let moved = false;
  graph.on("dragpan scrollzoom pinchzoom", () => { moved = true; });
  document.addEventListener("arena:changed", async () => {
    if (!map.dataset.refresh) return;
    const reply = await fetch(map.dataset.refresh, { headers: { "HX-Request": "true" } });
    if (!reply.ok) return;
    document.getElementById("map-outline").outerHTML = await reply.text();
    graph.elements().remove();
    graph.add(elements());
    if (!moved) showAll();
  });
})();
