// Files dropped anywhere on the request's form go into its file field, and the request is run.
"use strict";
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    const form = event.target.closest?.("#request form");
    if (!form?.elements.file || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") {
      form.elements.file.files = event.dataTransfer.files;
      form.requestSubmit();
    }
  });
}
