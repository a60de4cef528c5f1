// A test speaks only for the values that it was run with, so any edit takes its result away.
"use strict";
document.addEventListener("input", ({ target }) => {
  if (!target.closest("#llm-form")) return;
  const button = document.getElementById("test-endpoint");
  htmx.trigger(button, "htmx:abort");
  button.classList.remove("success");
  button.querySelector(".icon")?.remove();
  document.getElementById("test-result").replaceChildren();
});
