"""The report's stylesheet. No colour belongs to a side, a kind of claim or a result."""

STYLE = """
:root { --ink: #23272b; --soft: #5b6168; --rule: #dedad0; --edge: #a9acae; --accent: #24586e;
  --sans: -apple-system, "Segoe UI", Roboto, "Noto Sans", Arial,
    "PingFang SC", "Microsoft YaHei", sans-serif;
  --serif: Charter, "Iowan Old Style", Georgia, "Noto Serif", "PingFang SC", "Microsoft YaHei", serif; }
* { box-sizing: border-box; }
body { margin: 0; background: #f6f4ef; color: var(--ink);
  font: 1rem/1.5 var(--sans); overflow-wrap: anywhere; }
main { max-width: 54rem; margin: 0 auto; padding: 3rem min(3.5rem, 4vw); background: #fffefb; }
article + article { margin-top: 4rem; padding-top: 2rem; border-top: 3px double var(--edge); }
h2 { margin: 2.5rem 0 .3rem; padding-bottom: .25rem; border-bottom: 1px solid var(--ink);
  font-size: 1.15rem; }
h3 { margin: 1.5rem 0 .2rem; font-size: 1rem; }
h1, h2, h3, h2 + .meta, h3 + .meta { break-after: avoid; }
p { margin: .3rem 0; }
a { color: var(--accent); text-decoration: none; }
nav { font-size: .9rem; }
nav ul { columns: 16rem; margin: .2rem 0; padding-left: 1rem; }
h3 .meta { font-weight: 400; }
.words { font: 1.05rem/1.45 var(--serif); white-space: pre-wrap; unicode-bidi: isolate; }
h1.words { margin: .4rem 0; font-size: 2rem; font-weight: 600; line-height: 1.2; }
mark { background: #e3ebf0; color: inherit; }
.withheld { color: var(--soft); font-style: italic; }
.branch { padding-left: .6rem; border-left: 2px solid var(--rule); }
.meta { color: var(--soft); font-size: .82rem; }
.empty { padding: .6rem .9rem; border: 1px dashed var(--edge); border-radius: .5rem; color: var(--soft); }
.grid, .sides { display: grid; gap: .6rem; margin: .6rem 0; }
.grid { grid-template-columns: repeat(auto-fill, minmax(min(14rem, 100%), 1fr)); grid-auto-rows: 1fr; }
.sides { grid-template-columns: 1fr 1fr; }
.card { min-width: 0; padding: .5rem .8rem; border: 1px solid var(--rule); border-radius: .5rem; }
.card, .claim, .dispute, .poll, tr, table:not(.votes) { break-inside: avoid; }
.dispute, .poll, .piece { margin: 1rem 0; }
.both-times { display: grid; grid-template-columns: 1fr 1fr; gap: 1.5rem; }
.claim + .claim { margin-top: .6rem; }
.outline .claim { margin: .7rem 0; padding-left: .7rem; border-left: 2px solid var(--rule); }
.outline .post { margin-top: 1.2rem; break-after: avoid; }
.outline .claim:target { border-color: var(--accent); }
table { width: 100%; margin: .3rem 0; border-collapse: collapse; }
th, td { padding: .25rem .6rem .25rem 0; border-bottom: 1px solid var(--rule); text-align: left; }
th { width: 30%; color: var(--soft); font-size: .85rem; font-weight: 400; vertical-align: top; }
td.words { font-size: 1rem; }
td.number { width: 7rem; padding-right: 0; text-align: right; font-variant-numeric: tabular-nums; }
.votes th, .votes td.number { width: min(4.5rem, 12vw); padding: .25rem 0 .25rem .4rem; text-align: right;
  overflow-wrap: normal; }
.votes .empty { padding: 0; border: 0; font-size: .75rem; text-align: right; }
.map { margin-top: .8rem; overflow-x: auto; }
.map > svg { display: block; width: 100%; min-width: 38rem; }
.map rect { fill: #fff; stroke: var(--edge); }
.map path { fill: none; stroke: var(--edge); stroke-width: 1.5; }
.map text { fill: var(--ink); font: 11px var(--serif); }
.map .foot { fill: var(--soft); font: 10px var(--sans); }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(9rem, 100%), 1fr)); gap: .5rem; }
.pairs { grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); }
.theme { break-inside: avoid; }
.theme h3 { margin-top: 1rem; }
blockquote { margin: 0; }
.card > h3:first-child { margin-top: .2rem; }
.columns .words { font-size: .95rem; }
.piece blockquote { margin: .5rem 0; padding-left: .7rem; border-left: 2px solid var(--rule); }
footer { margin-top: 3rem; }
@page { margin: 18mm; }
@media print {
  html { font-size: 10.5pt; }
  body, main { max-width: none; padding: 0; background: none; }
  .brief .words { font-size: 1rem; }
  .brief h1.words { font-size: 1.8rem; }
  .brief h2 { margin-top: 1.5rem; }
  .back { display: none; }
  .map { overflow: visible; }
  article + article { margin: 0; padding: 0; border: 0; break-before: page; }
}
"""
