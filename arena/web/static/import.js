// The form works without this file. It shows progress, and keeps the chosen file for a second try.
"use strict";
(() => {
  const form = document.getElementById("import");
  const outcome = document.getElementById("outcome");
  const progress = document.getElementById("progress");
  const bar = progress.querySelector("progress");

  function refuse(cause) {
    const notice = Object.assign(document.createElement("p"), { className: "notice problem", textContent: cause });
    notice.setAttribute("role", "alert");
    outcome.replaceChildren(notice);
  }

  async function showProgress() {
    const reached = await fetch("/import/progress").then((answer) => answer.json()).catch(() => null);
    if (!reached?.total) return;
    progress.querySelector("span").textContent = reached.stage;
    bar.value = reached.done / reached.total;
  }

  function setBusy(busy) {
    progress.hidden = !busy;
    bar.removeAttribute("value");
    for (const button of form.querySelectorAll("button")) button.disabled = busy;
  }

  async function send(body) {
    const watching = setInterval(showProgress, 400);
    setBusy(true);
    try {
      const answer = await fetch(form.action, { method: "POST", body });
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      const shown = page.getElementById("outcome");
      if (shown) outcome.replaceChildren(...shown.childNodes);
      else refuse(page.querySelector("[role=alert]").textContent);
      if (page.getElementById("flags")?.open) document.getElementById("flags").open = true;
    } catch {
      refuse(form.dataset.failed);
    } finally {
      clearInterval(watching);
      setBusy(false);
    }
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const bytes = [...form.elements.file.files].reduce((sum, file) => sum + file.size, 0);
    const body = new FormData(form);
    if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
    if (bytes > Number(form.dataset.mostBytes)) refuse(form.dataset.tooLarge);
    else await send(body);
    outcome.focus();
  });
})();
