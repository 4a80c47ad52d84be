// Forms work without this file. It keeps unsent text, guards Enter during IME composition, and shows local times.
"use strict";
(() => {
  const PREFIX = "arena unsent ";
  const SENT = "arena sent";
  const OWNER = "arena owner";
  const TEXT_FIELDS = "textarea, input[type=text]";

  // Storage can be switched off or full, and the page must work all the same.
  const quietly = (work) => { try { return work(); } catch { return null; } };
  const keyOf = (field) => `${PREFIX}${field.form.dataset.keep} ${field.name}`;
  const forget = (start) => Object.keys(localStorage).filter((key) => key.startsWith(start)).forEach((key) => localStorage.removeItem(key));

  const reveal = (element) => {
    for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  };

  function settleLastPage() {
    const { done, person } = document.body.dataset;
    const sent = sessionStorage.getItem(SENT);
    // Text is dropped only once the server has said that its action was done.
    if (done && sent && sent.split(" ")[0] === done) {
      forget(`${PREFIX}${sent} `);
      sessionStorage.removeItem(SENT);
    }
    // On a shared computer, the next person must not find it. An expired login alone keeps it.
    const someoneElse = person && person !== (localStorage.getItem(OWNER) ?? person);
    if (someoneElse || done === "sign_out" || done === "erase_myself") forget(PREFIX);
    if (person) localStorage.setItem(OWNER, person);
  }

  function restoreUnsent() {
    for (const field of document.querySelectorAll(`form[data-keep] :is(${TEXT_FIELDS})`)) {
      const unsent = localStorage.getItem(keyOf(field));
      if (unsent !== null) {
        field.value = unsent;
        reveal(field);
      }
    }
  }

  document.addEventListener("input", ({ target: field }) => {
    if (!field.matches(TEXT_FIELDS) || !field.form?.dataset.keep) return;
    quietly(() => field.value === field.defaultValue ? localStorage.removeItem(keyOf(field)) : localStorage.setItem(keyOf(field), field.value));
  });

  // Safari ends the composition before the key arrives, and then only its code gives it away.
  let composingEnterAt = -Infinity;
  document.addEventListener("keydown", (event) => {
    const composing = event.isComposing || event.keyCode === 229;
    composingEnterAt = composing && event.target.matches("input") && [event.key, event.code].includes("Enter") ? event.timeStamp : -Infinity;
  }, true);

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.timeStamp - composingEnterAt < 100) {
      event.preventDefault();
      return;
    }
    if (form.dataset.keep) quietly(() => sessionStorage.setItem(SENT, form.dataset.keep));
    if (form.elements.local_time?.value) form.elements.offset.value = offsetAt(new Date(form.elements.local_time.value));
  });

  function offsetAt(date) {
    const minutes = -date.getTimezoneOffset();
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    return `${minutes < 0 ? "-" : "+"}${two(Math.abs(minutes) / 60)}:${two(Math.abs(minutes) % 60)}`;
  }

  function openTarget() {
    const target = document.getElementById(location.hash.slice(1));
    if (target) reveal(target);
  }

  // A reader who pressed "Show more" by keyboard goes on from the first new claim.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.target.matches("li.more")) return;
    const before = detail.target.previousElementSibling;
    document.addEventListener("htmx:afterSettle", () => before?.nextElementSibling?.querySelector("a.words")?.focus({ preventScroll: true }), { once: true });
  });
  // Where a part of the page cannot be fetched, its own address says why.
  for (const failure of ["htmx:responseError", "htmx:sendError"]) {
    document.addEventListener(failure, ({ detail }) => { if (detail.elt.href) location.assign(detail.elt.href); });
  }

  quietly(settleLastPage);
  quietly(restoreUnsent);
  openTarget();
  addEventListener("hashchange", openTarget);
  const local = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time")) time.textContent = local.format(new Date(time.dateTime));
  for (const zone of document.querySelectorAll("[data-zone]")) zone.textContent = local.resolvedOptions().timeZone;
})();
