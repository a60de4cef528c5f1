// Conveniences for every console page. Each page also works without them.
"use strict";
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const on = (type, handler) => document.addEventListener(type, handler);
  const typing = (element) => element?.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const announce = (text) => { document.getElementById("announcer").textContent = text; };

  // Copy buttons

  on("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    const source = button.parentElement.querySelector("[data-copy-text]");
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.classList.add("copied");
      setTimeout(() => button.classList.remove("copied"), 1500);
      announce("Copied");
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      getSelection().selectAllChildren(source);
      announce("Selected: copy it with the keyboard");
    }
  });

  // Dialogs and forms

  on("click", ({ target }) => {
    const button = target.closest("[commandfor]");
    if (!button || "command" in button) return; // Newer browsers do this themselves.
    const dialog = document.getElementById(button.getAttribute("commandfor"));
    if (button.getAttribute("command") === "close") dialog.close();
    else dialog.showModal();
  });

  on("change", ({ target }) => {
    // Enter submits typed text already.
    const typed = target.matches("[type=text], [type=search]");
    if (!typed && target.closest("[data-autosubmit]") && !target.closest("[data-manual]")) target.form?.requestSubmit();
  });

  // Ask before leaving a long form with changes that are not saved.
  let unsaved = false;
  on("input", ({ target }) => { unsaved ||= !!target.closest("form[data-guard]"); });
  on("submit", ({ target }) => { unsaved = target.matches("[data-guard][hx-post]"); });
  on("htmx:beforeOnLoad", ({ detail }) => { unsaved &&= !detail.xhr.getResponseHeader("HX-Redirect"); });
  addEventListener("beforeunload", (event) => { if (unsaved) event.preventDefault(); });

  // Leave empty filters out of the address.
  on("htmx:configRequest", ({ detail: { elt, formData } }) => {
    if (!elt.matches(".filters")) return;
    for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
  });

  htmx.onLoad((root) => {
    for (const dialog of all("dialog[open]:not(:modal)", root)) {
      dialog.closest("details")?.setAttribute("open", "");
      dialog.close();
      dialog.showModal();
    }
    const invalid = all("[aria-invalid=true], [data-problem]", root);
    for (const field of invalid) field.closest("details")?.setAttribute("open", "");
    invalid[0]?.focus();
    root.querySelector("form[data-submit-on-load]:not(:has([role=alert]))")?.requestSubmit();
  });

  htmx.onLoad((root) => {
    // Reloading a page that shows a secret once must not make another.
    if (root.querySelector("[data-shown-once]")) history.replaceState(null, "", root.querySelector("[data-shown-once]").dataset.shownOnce);
  });

  // Live regions

  const liveStatuses = [200, 286]; // At 286, htmx shows the reply and stops polling.
  const lastReply = new WeakMap();

  on("htmx:beforeRequest", (event) => {
    if (event.detail.elt.matches("[data-live]") && document.hidden) event.preventDefault();
  });

  on("htmx:beforeSwap", ({ detail }) => {
    const region = detail.requestConfig.elt;
    if (!region.matches("[data-live]")) return;
    const inUse = region.querySelector("dialog[open], details[open]") || (region.contains(document.activeElement) && typing(document.activeElement));
    if (inUse || !liveStatuses.includes(detail.xhr.status) || lastReply.get(region) === detail.serverResponse) detail.shouldSwap = false;
    else lastReply.set(region, detail.serverResponse);
  });

  on("htmx:beforeOnLoad", () => { document.getElementById("offline").hidden = true; });
  on("htmx:sendError", () => { document.getElementById("offline").hidden = false; });

  // Relative times, worded as ui.Time words them

  const units = [[86400, "d"], [3600, "h"], [60, "min"]];
  function refreshTimes() {
    for (const time of all("time[data-relative]")) {
      const date = new Date(time.dateTime);
      const seconds = (Date.now() - date) / 1000;
      const [size, unit] = units.find(([size]) => Math.abs(seconds) >= size) ?? [];
      const span = `${Math.floor(Math.abs(seconds) / size)} ${unit}`;
      time.textContent = !unit ? "just now" : seconds > 0 ? `${span} ago` : `in ${span}`;
      time.title = date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
    }
  }
  htmx.onLoad(refreshTimes);
  setInterval(refreshTimes, 30000);

  // Search

  const finder = document.getElementById("finder");

  on("click", (event) => {
    if (!event.target.closest("[data-find]")) return;
    event.preventDefault();
    finder.showModal();
  });

  on("keydown", (event) => {
    if (finder && (event.ctrlKey || event.metaKey) && event.key === "k") {
      event.preventDefault();
      finder.showModal();
    }
    if (!finder?.open) return;
    const stops = all("input, a", finder);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === stops[0] && !event.isComposing) {
      entered = true;
      openFirstHit();
    }
  });

  // Enter waits for the list of all that was typed.
  let entered = false;
  let listed = null;
  function openFirstHit() {
    if (!entered || listed !== finder.querySelector("input").value) return;
    entered = false;
    finder.querySelector("a")?.click();
  }
  on("htmx:afterSwap", ({ detail }) => {
    if (detail.target.id !== "hits") return;
    listed = detail.requestConfig.formData.get("q");
    openFirstHit();
  });

  // Keyboard

  function moveRow(step) {
    const rows = all(".row-link");
    const current = rows.findIndex((link) => (link.closest("tr, li") ?? link).contains(document.activeElement));
    rows[Math.max(0, Math.min(rows.length - 1, current + step))]?.focus();
  }

  function listShortcuts() {
    const rows = all("[data-key]").flatMap((element) => {
      const name = document.createElement("dt");
      const keys = document.createElement("dd");
      name.textContent = element.dataset.keyLabel;
      for (const key of element.dataset.key.split(" ")) {
        keys.append(Object.assign(document.createElement("kbd"), { textContent: key }), " ");
      }
      return [name, keys];
    });
    document.getElementById("page-shortcuts").replaceChildren(...rows);
  }
  on("click", ({ target }) => target.closest("[commandfor=shortcuts]") && listShortcuts());

  let prefix = "";
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) {
      if (event.key === "Enter") event.target.form?.requestSubmit();
      return;
    }
    if (event.altKey || event.key === "Shift" || typing(event.target) || document.querySelector("dialog[open]")) return;
    const keys = prefix + event.key;
    prefix = keys === "g" ? "g " : "";
    if (keys === "j" || keys === "k") return moveRow(keys === "j" ? 1 : -1);
    const element = all("[data-key]").find((candidate) => candidate.dataset.key === keys);
    if (!element || event.repeat) return;
    event.preventDefault();
    element.focus();
    if (!typing(element)) element.click();
  });
})();
