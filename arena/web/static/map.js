// Draws the outline as a graph. Every claim gets the same box and colour, whatever its side or its replies.
"use strict";
(() => {
  const map = document.getElementById("map");
  const canvas = map.querySelector(".map-canvas");
  const WIDTH = 240, HEIGHT = 92, COLUMN = 370, ROW = 108, ROWS_TO_A_FOREST = 12, SMALLEST_READABLE = 0.62;
  const WIDE = /[\u2e80-\ud7af\uff00-\uffef]/u;
  const places = new Map();

  // Up to three lines, broken at spaces or between Chinese characters.
  function wrapped(text) {
    const lines = [""];
    const size = (words) => [...words].reduce((cells, char) => cells + (WIDE.test(char) ? 2 : 1), 0);
    for (const word of text.replace(/\s+/g, " ").match(/[\u2e80-\ud7af\uff00-\uffef]|[^ \u2e80-\ud7af\uff00-\uffef]{1,28} ?| /gu) ?? []) {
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
      more: "more" in item.dataset,
      arrows: [...item.querySelectorAll(":scope > .meta [data-arrow]")].map((link) => link.dataset),
    }));
    return { debate: outline.dataset.debate, claims };
  }

  // A tree from left to right. A long one is cut into forests side by side, so that it fits a screen.
  function layOut(debate, claims) {
    const under = (id) => claims.filter((claim) => claim.under === id);
    const leaves = claims.filter((claim) => !under(claim.id).length).length;
    const tallest = Math.max(ROWS_TO_A_FOREST, Math.ceil(Math.sqrt(leaves * 4)));
    let row = 0, left = 1, right = 1;
    const place = (id, column) => {
      const rows = under(id).map((claim) => place(claim.id, column + 1));
      const own = rows.length ? (rows[0] + rows.at(-1)) / 2 : row++;
      places.set(id, { x: column * COLUMN, y: own * ROW });
      right = Math.max(right, column);
      return own;
    };
    const firstForest = [];
    for (const claim of under(debate)) {
      if (row >= tallest) [row, left] = [0, right + 1];
      const own = place(claim.id, left);
      if (left === 1) firstForest.push(own);
    }
    places.set(debate, { x: 0, y: firstForest.length ? (ROW * (firstForest[0] + firstForest.at(-1))) / 2 : 0 });
    return left === 1;
  }

  function elements() {
    const { debate, claims } = read();
    const isOneTree = layOut(debate, claims);
    const node = (id, label, classes) => ({ data: { id, label }, position: { ...places.get(id) }, classes });
    const found = [node(debate, wrapped(map.dataset.question), "question")];
    for (const claim of claims) {
      found.push(node(claim.id, `${wrapped(claim.text)}\n— ${[...claim.author].slice(0, 24).join("")}${claim.more ? "  ⋯" : ""}`));
      const arrows = claim.arrows.filter(({ arrow }) => places.has(arrow) && claims.some(({ id }) => id === arrow));
      for (const { arrow, label } of arrows) {
        found.push({ data: { source: claim.id, target: arrow, label }, classes: arrow === claim.under ? "said" : "said across" });
      }
      // Lines from the question would reach only the nearest forest, so then nobody gets one.
      if (!arrows.some(({ arrow }) => arrow === claim.under) && (isOneTree || claim.under !== debate)) {
        found.push({ data: { source: claim.id, target: claim.under } });
      }
    }
    return found;
  }

  function style() {
    const value = (name) => getComputedStyle(map).getPropertyValue(`--${name}`).trim();
    const text = { "font-family": "sans-serif", label: "data(label)" };
    return [
      { selector: "node", style: { ...text, shape: "round-rectangle", width: WIDTH, height: HEIGHT, "font-size": 14, "line-height": 1.3, color: value("ink"), "text-wrap": "wrap", "text-max-width": 2 * WIDTH, "text-valign": "center", "background-color": value("page"), "border-width": 1, "border-color": value("edge") } },
      { selector: ".question", style: { "background-color": value("wash"), "border-color": value("accent") } },
      { selector: "edge", style: { width: 1.2, "line-color": value("edge"), "curve-style": "straight", "source-endpoint": "-50% 0%", "target-endpoint": "50% 0%" } },
      { selector: ".said", style: { ...text, "font-size": 12, color: value("soft"), "text-background-color": value("card"), "text-background-opacity": 1, "text-background-padding": 2, "target-arrow-shape": "triangle", "target-arrow-color": value("edge") } },
      { selector: ".across", style: { "curve-style": "bezier", "line-style": "dashed", "source-endpoint": "outside-to-node", "target-endpoint": "outside-to-node" } },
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
    graph.zoom(SMALLEST_READABLE).center(graph.$(".question")).pan({ x: 16 + (SMALLEST_READABLE * WIDTH) / 2 });
  }
  graph.on("tap", "node", ({ target }) => { if (!map.dataset.refresh) location.assign(`/${target.id()[0]}/${target.id()}`); });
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
