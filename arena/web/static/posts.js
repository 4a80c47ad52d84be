// Posts are links without this file. With it they open in place, and Back returns to where the reader was.
"use strict";
(() => {
  const panelOf = (link) => link.closest(".post")?.querySelector(":scope > .panel");
  const opens = (element) => element.matches("a[hx-get]") && !element.closest("li.more") && panelOf(element);
  const ownLinks = (panel) => [...panel.parentElement.querySelectorAll("a[hx-get]")].filter((link) => panelOf(link) === panel);

  // What the reader has opened, in order. It holds addresses only, so nothing private is left behind.
  let opened = [], replaying = false;

  document.addEventListener("htmx:confirm", (event) => {
    const link = event.detail.elt;
    if (!opens(link) || link.getAttribute("aria-expanded") !== "true") return;
    event.preventDefault();
    panelOf(link).replaceChildren();
    ownLinks(panelOf(link)).forEach((each) => { each.removeAttribute("aria-expanded"); each.classList.remove("selected"); });
    opened.push(link.getAttribute("hx-get"));
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const link = detail.requestConfig.elt, panel = opens(link);
    if (!detail.shouldSwap || !link.matches("a[hx-get]")) return;
    opened.push(link.getAttribute("hx-get"));
    const before = detail.target.previousElementSibling, byHand = !replaying;
    document.addEventListener("htmx:afterSettle", () => {
      if (panel) {
        const claim = panel.querySelector(":scope > [data-opened]")?.dataset.opened;
        for (const each of ownLinks(panel)) {
          each.setAttribute("aria-expanded", each === link);
          each.classList.toggle("selected", Boolean(claim) && each.dataset.claim === claim);
        }
        if (byHand && link.matches(".to-reply")) panel.querySelector("textarea")?.focus();
      } else if (byHand) {
        // A reader who pressed "Show more" by keyboard goes on from the first new post.
        before?.nextElementSibling?.querySelector("a.piece")?.focus({ preventScroll: true });
      }
    }, { once: true });
  });

  function remember() {
    const first = [...document.querySelectorAll("main [data-post]")].find((post) => post.getBoundingClientRect().top >= 0);
    if (opened.length) history.replaceState({ opened, post: first?.dataset.post, top: first?.getBoundingClientRect().top }, "");
  }

  async function replay({ opened: addresses, post, top }) {
    replaying = true;
    history.scrollRestoration = "manual";
    for (const address of addresses) {
      // A list that has grown since gives another cursor.
      const links = [...document.querySelectorAll("main a[hx-get]")];
      const listOf = (each) => each.includes("after=") && each.replace(/after=[^&]*/, "");
      const link = links.find((each) => each.getAttribute("hx-get") === address)
        ?? links.find((each) => listOf(address) && listOf(each.getAttribute("hx-get")) === listOf(address));
      if (!link) continue;
      const closes = link.getAttribute("aria-expanded") === "true";
      const settled = new Promise((done) => document.addEventListener("htmx:afterSettle", () => setTimeout(done), { once: true }));
      link.click();
      if (!closes) await settled;
    }
    const place = document.querySelector(`main [data-post="${CSS.escape(post ?? "")}"]`);
    if (place) scrollBy(0, place.getBoundingClientRect().top - top);
    replaying = false;
  }

  const columns = document.querySelector(".column-heads + .posts");
  if (columns) {
    const pack = (items) => items.map((item) => [item, item.offsetHeight]).forEach(([item, height]) => item.style.setProperty("--rows", height + 10));
    const sizes = new ResizeObserver((changes) => pack(changes.map(({ target }) => target)));
    const watch = () => {
      pack([...columns.children]);
      for (const item of columns.children) sizes.observe(item);
    };
    columns.dataset.packed = "";
    watch();
    new MutationObserver(watch).observe(columns, { childList: true });
  }

  // By the time that a page is hidden, some browsers no longer let it change its history.
  for (const leaving of ["click", "submit", "scrollend"]) document.addEventListener(leaving, () => replaying || remember(), true);
  addEventListener("load", () => { if (history.state?.opened) replay(history.state); });
})();
