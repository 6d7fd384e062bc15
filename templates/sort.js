// A click on a heading sorts its table. Without scripts the tables are the same, only fixed.
for (const table of document.querySelectorAll("table:not(.given)")) {
  const body = table.tBodies[0];
  if (body.rows.length < 3) continue;
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.title = "이 열로 정렬";
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const text = (row) => row.cells[column].textContent.trim();
      const number = (row) => Number(text(row).replace("−", "-").replace(/[,%▲▼]/g, ""));
      const rows = [...body.querySelectorAll("tr:not(.total, .example)")].sort((a, b) => {
        const [x, y] = [number(a), number(b)];
        if (isNaN(x) !== isNaN(y)) return isNaN(x) ? 1 : -1;
        return sign * (isNaN(x) ? text(a).localeCompare(text(b), "ko", { numeric: true }) : x - y);
      });
      const withExample = (row) => (row.nextElementSibling?.matches(".example") ? [row, row.nextElementSibling] : row);
      body.prepend(...rows.flatMap(withExample));
    });
  });
}

// A phone shows no scroll bar, so the style sheet labels whatever is wider than its frame.
const frames = [...document.querySelectorAll(".scroll")];
const markCut = () => {
  // All are measured before any is changed, so that the page is laid out once.
  const isCut = frames.map((frame) => frame.scrollWidth > frame.clientWidth);
  frames.forEach((frame, at) => (frame.dataset.cut = isCut[at]));
};
markCut();
document.fonts.ready.then(markCut);
addEventListener("resize", markCut);
