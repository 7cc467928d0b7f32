/* global document, fetch, setTimeout */
// The server draws the fleet, and escapes all text. This only fetches it again, and filters it.

const [fleet, filter, shown, trouble] = ["fleet", "filter", "shown", "trouble"].map((id) =>
  document.getElementById(id),
);
const PAUSE = 2000;
let drawn;

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  const machines = [...fleet.querySelectorAll(".machine")];
  for (const machine of machines) machine.hidden = !words.every((word) => machine.title.toLowerCase().includes(word));
  for (const rack of fleet.querySelectorAll(".rack")) rack.hidden = !rack.querySelector(".machine:not([hidden])");
  shown.value = words.length > 0 ? `${machines.filter(({ hidden }) => !hidden).length} of ${machines.length}` : "";
}

function draw(markup) {
  if (markup === drawn) return;
  const lists = () => [...fleet.querySelectorAll(".panel ul")];
  const scrolled = lists().map(({ scrollTop }) => scrollTop);
  fleet.innerHTML = drawn = markup;
  lists().forEach((list, index) => (list.scrollTop = scrolled[index] ?? 0));
  applyFilter();
}

async function update() {
  try {
    const reply = await fetch("fleet");
    if (!reply.ok) throw new Error(await reply.text());
    draw(await reply.text());
    trouble.hidden = true;
  } catch ({ message }) {
    trouble.textContent = `This is not up to date. ${message}`;
    trouble.hidden = false;
  }
  setTimeout(update, PAUSE);
}

filter.addEventListener("input", applyFilter);
update();
