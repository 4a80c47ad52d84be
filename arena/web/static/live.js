// Follows a debate's events. New claims go into a tray that floats over the page, so nothing on the page moves.
"use strict";
(() => {
  const follower = document.querySelector("[data-live]");
  if (!follower) return;
  const tray = document.getElementById("tray");
  const since = follower.dataset.cursor;
  let cursor = since, source = null, timer = null, retry = null, pause = 0, failures = 0, arrived = false;

  async function fillTray(keep) {
    const reply = await fetch(`${tray.dataset.arrivals}?since=${since}`);
    if (!reply.ok) return;
    const fresh = document.createElement("template");
    fresh.innerHTML = await reply.text();
    const list = tray.querySelector("[data-arrivals-list]");
    const shown = list.querySelector("ul");
    if (shown && keep) {
      // The tray is being read too, so what is in it stays put.
      const isNew = (post) => !shown.querySelector(`[data-claim="${post.querySelector("[data-claim]").dataset.claim}"]`);
      shown.append(...[...fresh.content.querySelectorAll("ul.posts > li")].filter(isNew));
    } else {
      list.replaceChildren(fresh.content);
    }
    window.htmx?.process(list);
    list.dispatchEvent(new Event("arena:added", { bubbles: true }));
  }

  // The event itself says enough for a closed tray, so a whole class can listen without fetching anything.
  function announce({ action }) {
    // The machine's filing of a new post is no news of its own.
    if (action === "themes_filed") return;
    const label = tray.querySelector("[role=status]");
    arrived ||= ["utterance_confirmed", "finding_made"].includes(action);
    const text = arrived ? label.dataset.arrived : label.dataset.changed;
    tray.hidden = false;
    if (label.textContent !== text) label.textContent = text;
  }

  // A busy debate is fetched once a second, not once an event, and less often from a server that is slow.
  function changed() {
    timer ??= setTimeout(async () => {
      timer = null;
      const began = performance.now();
      if (tray?.querySelector("details").open) await fillTray(true).catch(() => {});
      pause = Math.min(10 * (performance.now() - began), 60000);
    }, Math.max(1000, pause) * (0.5 + 0.5 * Math.random()));
  }

  // A browser allows few connections to one server, so a tab that is out of sight gives its up.
  function follow() {
    source?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    source = new EventSource(`${follower.dataset.live}?after=${cursor}`);
    source.onmessage = (event) => {
      cursor = event.lastEventId;
      if (tray) announce(JSON.parse(event.data));
      changed();
    };
    source.onopen = () => {
      failures = 0;
      follower.setAttribute("data-following", "");
    };
    // A browser retries a broken stream by itself, but gives up for good on an answer such as 502 or 503.
    source.onerror = ({ target }) => {
      if (target.readyState !== EventSource.CLOSED) return;
      retry = setTimeout(follow, Math.min(2000 * 2 ** failures++, 60000) * (0.5 + 0.5 * Math.random()));
    };
  }

  // An open tray grows upwards from the corner, which would move what is in it. So its height is held.
  tray?.querySelector("details").addEventListener("toggle", async ({ target }) => {
    const body = tray.querySelector(".tray-body");
    body.style.height = "";
    if (target.open) await fillTray(false).catch(() => {});
    if (target.open) body.style.height = `${body.offsetHeight}px`;
  });
  tray?.querySelector("[data-reload]").addEventListener("click", (event) => {
    event.preventDefault();
    // A cursor pins a list to the moment of its first page, where nothing new could show.
    const afresh = new URL(location.href);
    afresh.searchParams.delete("after");
    if (new URL(location.href).searchParams.has("after")) location.assign(afresh);
    else location.reload();
  });
  document.addEventListener("visibilitychange", follow);
  addEventListener("pagehide", () => source?.close());
  addEventListener("pageshow", follow);
})();
