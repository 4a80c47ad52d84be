// The keys that a presenter's remote sends.
"use strict";
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (["ArrowRight", "PageDown"].includes(event.key)) document.querySelector("a[rel=next]")?.click();
  else if (["ArrowLeft", "PageUp"].includes(event.key) && location.search.includes("after=")) history.back();
});
