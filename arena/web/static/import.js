// The form works without this file. It shows progress, previews a table at once, and keeps the chosen file for a second try.
"use strict";
(() => {
  const form = document.getElementById("import");
  const outcome = document.getElementById("outcome");
  const progress = document.getElementById("progress");
  const bar = progress.querySelector("progress");
  const columns = document.getElementById("columns");
  const PREVIEWED_UNASKED = { name: /\.(csv|tsv|xlsx)$/i, bytes: 5e6 };
  const SHAPE_THE_TABLE = ["sheet", "format", "encoding", "header_line"];

  function markChosen() {
    const chosen = [...columns.querySelectorAll("select[name]")].map((menu) => menu.value.replace("#", "") || menu.dataset.found);
    for (const cell of columns.querySelectorAll("[data-column]")) cell.classList.toggle("chosen", chosen.includes(cell.dataset.column));
    // Until one is chosen, the column with the most text is brought into view.
    const [widest] = [...columns.querySelectorAll("th")].sort((a, b) => b.offsetWidth - a.offsetWidth);
    const comments = columns.querySelector(`th[data-column="${chosen[0]}"]`) ?? widest;
    if (comments) comments.closest(".preview").scrollLeft = comments.offsetLeft + comments.offsetWidth - columns.clientWidth;
  }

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
    for (const button of form.querySelectorAll("button, [type=file]")) button.disabled = busy;
  }

  async function send(body, onlyPreview) {
    const watching = setInterval(showProgress, 400);
    setBusy(true);
    try {
      const answer = await fetch(form.action, { method: "POST", body });
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      const preview = page.getElementById("columns");
      if (preview?.children.length) {
        columns.replaceChildren(...preview.childNodes);
        columns.querySelector("noscript").remove();
        columns.querySelector("[hidden]")?.removeAttribute("hidden");
        markChosen();
      }
      if (onlyPreview) return;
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

  // Columns are chosen by their place, so no choice may outlast the table that it was made in.
  function previewAnew(isWanted) {
    columns.replaceChildren();
    outcome.replaceChildren();
    const [file, another] = form.elements.file.files;
    if (!file || another) return;
    if (!isWanted && (file.size > PREVIEWED_UNASKED.bytes || !PREVIEWED_UNASKED.name.test(file.name))) return;
    const body = new FormData(form);
    body.set("dry_run", "true");
    send(body, true);
  }

  form.addEventListener("change", ({ target }) => {
    if (target.name === "file") {
      form.elements.sheet.value = "";
      previewAnew(false);
    } else if (target.id === "sheets") {
      form.elements.sheet.value = target.value;
      previewAnew(true);
    } else if (columns.contains(target)) {
      outcome.replaceChildren();
      markChosen();
    } else if (SHAPE_THE_TABLE.includes(target.name) && columns.children.length) previewAnew(true);
  });

  // After Back, the browser gives the chosen file again.
  addEventListener("pageshow", () => setTimeout(() => {
    if (form.elements.file.files.length && !columns.children.length && !outcome.children.length) previewAnew(false);
  }));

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
