// Filters the rows. The page is whole without it, so the controls start disabled.
const search = document.querySelector("#filter input");
const status = document.querySelector("#filter output");
const showAll = document.querySelector("#all");
const buttons = [...document.querySelectorAll("button[name]")];
const repositories = [...document.querySelectorAll(".repository")].map(element => ({ element, wasOpen: element.open }));
const rows = [...document.querySelectorAll("article")].map(element => ({
  element,
  text: (element.parentElement.querySelector("summary b").textContent + " " + visibleText(element)).toLowerCase(),
}));
const hint = "or click a count above";
let chosen = null;

// Cells are set apart, so that a search cannot match across two of them.
function visibleText(row) {
  return [...row.querySelectorAll("b, bdi, code, dd, p, pre")].map(cell => cell.textContent).join(" ");
}

function selectorOf(button) {
  return `[data-${button.name}="${button.value}"]`;
}

function fitsChoice(row) {
  return !chosen || row.matches(selectorOf(chosen)) || row.querySelector(selectorOf(chosen));
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const isFiltered = chosen !== null || words.length > 0;
  for (const { element, text } of rows) {
    element.hidden = !(fitsChoice(element) && words.every(word => text.includes(word)));
  }
  for (const { element, wasOpen } of repositories) {
    element.hidden = !element.querySelector("article:not([hidden])");
    element.open = isFiltered || wasOpen;
  }
  for (const button of buttons) {
    button.setAttribute("aria-pressed", button === chosen);
  }
  const shown = rows.filter(row => !row.element.hidden).length;
  status.value = isFiltered ? `${shown} of ${rows.length}${chosen ? ": " + chosen.value : ""}` : hint;
  showAll.hidden = !isFiltered;
}

function choose(button) {
  chosen = button === chosen ? null : button;
  filter();
  if (!chosen) return;
  for (const findings of document.querySelectorAll("article:not([hidden]) details")) {
    findings.open ||= findings.querySelector(selectorOf(chosen)) !== null;
  }
  document.querySelector("article:not([hidden])")?.scrollIntoView({ block: "nearest" });
}

for (const button of buttons) {
  button.disabled = !document.querySelector(selectorOf(button));
  button.addEventListener("click", () => choose(button));
}
showAll.addEventListener("click", () => {
  search.value = "";
  choose(null);
});
search.addEventListener("input", filter);
search.hidden = false;
status.value = hint;
