async (withAxe) => {
  const { violations } = withAxe ? await axe.run({ preload: false, resultTypes: ["violations"] }) : { violations: [] };
  const lines = violations
    .filter((v) => v.impact === "serious" || v.impact === "critical")
    .flatMap((v) => v.nodes.slice(0, 3).map((n) => `${v.id} at ${n.target}: ${n.failureSummary}`));

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) lines.push(`the page is ${page.scrollWidth} px wide and scrolls sideways`);

  // Only a matrix, which can take the focus, is meant to scroll.
  const spills = (box) => {
    const over = box.scrollWidth - box.clientWidth;
    if (over > 2) lines.push(`${over} px spill out of ${box.className || box.id}: ${box.innerText.slice(0, 60)}`);
  };
  document.querySelectorAll(".card, .hero, .notice, .stat, .page-header, .table-scroll:not([tabindex])").forEach(spills);
  for (const dialog of document.querySelectorAll("dialog:not([open])")) {
    dialog.setAttribute("open", ""); // Unlike showModal, this leaves the focus where it is.
    spills(dialog);
    dialog.removeAttribute("open");
  }
  return lines.join("\n");
}
