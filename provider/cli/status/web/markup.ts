import escapeHtml from "escape-html";
import { printableLines } from "../../terminal";
import { type Fleet, type Group, grouped } from "../fleet";
import type { Machine } from "../machine";
import { describeFirmware, describeFree, describeGroup, headline, imageNames, stateOf, timeIn } from "../words";

/** HTML that is safe as it is. Text gets into one only through `html`, which escapes it. */
class Markup {
  constructor(readonly code: string) {}
}

type Part = Markup | string | number | null | false | readonly Part[];

function codeOf(part: Part): string {
  if (part instanceof Markup) return part.code;
  if (part === null || part === false) return "";
  return typeof part === "object" ? part.map(codeOf).join("") : escapeHtml(printableLines(String(part)));
}

const html = (literals: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(String.raw({ raw: literals }, ...parts.map(codeOf)));

/** What a machine's colour says. */
const LOOKS = { attention: "needs attention", busy: "busy", active: "active", free: "free", idle: "idle" };

function lookOf({ attention, busy, turn, state, free }: Machine): keyof typeof LOOKS {
  if (attention) return "attention";
  if (busy || turn === "taken") return "busy";
  if (state === "active") return "active";
  return free ? "free" : "idle";
}

export function pageMarkup(): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Fleet</title>
        <link rel="stylesheet" href="page.css" />
        <script src="page.js" defer></script>
      </head>
      <body>
        <header>
          <h1>Fleet</h1>
          <input
            id="filter"
            type="search"
            aria-label="Filter"
            placeholder="Filter by name, state, group, rack or image"
          /><output id="shown"></output>
          <ul class="legend">
            ${Object.entries(LOOKS).map(([look, words]) => html`<li class="${look}">${words}</li>`)}
          </ul>
        </header>
        <p id="trouble" role="alert" hidden></p>
        <main id="fleet"></main>
      </body>
    </html>`.code;
}

type ImageName = ReturnType<typeof imageNames>;

export function fleetMarkup(fleet: Fleet, now: number): string {
  const { machines, groups, firmware } = fleet;
  const nameOf = imageNames(fleet);
  const rack = (name: string, members: Machine[], kind: string) => {
    const fromTop = members.toSorted((a, b) => (b.unit ?? -1) - (a.unit ?? -1));
    return html`<section class="${kind}">
      <h2>${name}</h2>
      <ol>
        ${fromTop.map((machine) => machineMarkup(machine, nameOf, now))}
      </ol>
    </section>`;
  };
  const loose = machines.filter((machine) => machine.rack === null);
  const troubles = machines.flatMap(({ name, attention }) =>
    attention ? html`<li><b>${name}</b> ${attention.summary}. <small>${attention.advice}</small></li>` : [],
  );
  return html`<p class="headline">${headline(fleet)}</p>
    <div class="panels">
      ${panel("Attention", troubles)}
      ${panel(
        "Rollouts",
        groups.map((group) => groupMarkup(group, nameOf)),
      )}
      ${panel("Free", [html`<li>${describeFree(fleet)}</li>`])}
      ${panel(
        "Firmware that differs",
        firmware.map((difference) => html`<li>${describeFirmware(difference)}</li>`),
      )}
    </div>
    <div class="racks">
      ${grouped(machines, (machine) => machine.rack).map(([name, members]) => rack(name, members, "rack"))}
    </div>
    ${loose.length > 0 && rack("No rack in their extra", loose, "rack loose")}`.code;
}

const panel = (title: string, items: Markup[]) =>
  items.length > 0 &&
  html`<section class="panel">
    <h2>${title}</h2>
    <ul>
      ${items}
    </ul>
  </section>`;

const groupMarkup = (group: Group, nameOf: ImageName) =>
  html`<li>
    <b>${group.name}</b> <progress max="${group.members}" value="${group.installed}"></progress>
    <small>${describeGroup(group, nameOf(group.image))}</small>
  </li>`;

/** The filter looks in the title, so that has all that is known. */
function machineMarkup(machine: Machine, nameOf: ImageName, now: number): Markup {
  const { name, step, busy, unit, power, health, probe, group, turn, resource_class, rack, model, attention } = machine;
  const look = lookOf(machine);
  const image = nameOf(machine.image);
  const facts = Object.entries({
    state: stateOf(machine),
    step,
    power,
    health,
    image,
    probe,
    group,
    turn,
    class: resource_class,
    rack,
    model,
  });
  const title = [name, LOOKS[look], ...facts.map(([fact, value]) => value && `${fact}: ${value}`), attention?.summary];
  const doing = busy ? `${step ?? machine.state} ${timeIn(machine, now)}` : stateOf(machine);
  return html`<li class="machine ${look}" title="${title.filter(Boolean).join("\n")}">
    <i>${unit}</i><b>${name}</b><span>${doing}</span>
  </li>`;
}
