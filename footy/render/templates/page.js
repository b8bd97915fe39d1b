// Sorts a table by a column. The values to sort by are all in the page.
for (const table of document.querySelectorAll("table.sortable")) {
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, column) => {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      const key = (row) => row.cells[column].dataset.sort ?? row.cells[column].textContent;
      const rows = [...table.tBodies[0].rows];
      const isNumber = rows.every((row) => !isNaN(key(row)));
      const last = head.getAttribute("aria-sort");
      const isDown = last ? last === "ascending" : isNumber && column > 0;
      rows.sort((one, other) => {
        const [a, b] = isDown ? [key(other), key(one)] : [key(one), key(other)];
        return isNumber ? a - b : a.localeCompare(b, undefined, { numeric: true });
      });
      heads.forEach((each) => each.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", isDown ? "descending" : "ascending");
      table.tBodies[0].append(...rows);
    });
  });
}
