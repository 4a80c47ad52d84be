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

  function restoreUnsent(part) {
    for (const field of part.querySelectorAll(`form[data-keep] :is(${TEXT_FIELDS})`)) {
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

  function wallClock(date) {
    return new Date(date - date.getTimezoneOffset() * 6e4).toISOString().slice(0, 16);
  }

  // The server fills a saved time in as UTC.
  function showLocally(field) {
    const { saved_time: saved, shown_time: shown } = field.form.elements;
    if (saved.value) field.defaultValue = shown.value = wallClock(new Date(saved.value));
    field.min = wallClock(new Date());
    field.addEventListener("input", () => {
      const date = new Date(field.value);
      const isSkipped = !isNaN(date) && wallClock(date) !== field.value.slice(0, 16);
      field.setCustomValidity(isSkipped ? field.dataset.skipped : "");
    });
  }

  function openTarget() {
    const target = document.getElementById(location.hash.slice(1));
    if (target) reveal(target);
  }

  // Where a part of the page cannot be fetched, its own address says why.
  for (const failure of ["htmx:responseError", "htmx:sendError"]) {
    document.addEventListener(failure, ({ detail: { elt } }) => {
      if (elt.href) location.assign(elt.href);
      else elt.form?.requestSubmit(elt);
    });
  }

  const format = (options, date) => new Intl.DateTimeFormat(document.documentElement.lang, options).format(date);
  function day(date) {
    const days = (new Date().setHours(0, 0, 0, 0) - new Date(date).setHours(0, 0, 0, 0)) / 864e5;
    return format(days < 1 ? { timeStyle: "short" } : days < 6 ? { weekday: "long" } : { dateStyle: "medium" }, date);
  }

  function prepare(part) {
    quietly(() => restoreUnsent(part));
    for (const time of part.querySelectorAll("time")) {
      const date = new Date(time.dateTime), full = format({ dateStyle: "medium", timeStyle: "short" }, date);
      time.textContent = "day" in time.dataset ? day(date) : full;
      time.title = full;
    }
  }

  quietly(settleLastPage);
  prepare(document);
  for (const added of ["htmx:load", "arena:added"]) document.addEventListener(added, ({ target }) => prepare(target));
  document.querySelectorAll("[name=local_time]").forEach(showLocally);
  openTarget();
  addEventListener("hashchange", openTarget);
  for (const zone of document.querySelectorAll("[data-zone]")) zone.textContent = new Intl.DateTimeFormat().resolvedOptions().timeZone;
})();
