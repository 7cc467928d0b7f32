import { type BlockDevice, GiB } from "./disks";

export type Hints = Record<string, string | number | boolean>;

function meets(actual: string | number, hint: string): boolean {
  const [, operator = "", wanted = ""] = /^(s==|s!=|<in>|<or>|==|!=|>=|<=|=|<|>)?\s*(.*)$/.exec(hint.trim()) ?? [];
  const [text, number] = [String(actual).toLowerCase(), Number(actual)];
  switch (operator) {
    case "<or>":
      return wanted.split("<or>").some((choice) => meets(actual, choice));
    case "<in>":
      return text.includes(wanted.toLowerCase());
    case "s!=":
    case "!=":
      return text !== wanted.toLowerCase();
    case "=":
    case ">=":
      return number >= Number(wanted);
    case "<=":
      return number <= Number(wanted);
    case ">":
      return number > Number(wanted);
    case "<":
      return number < Number(wanted);
    default:
      return text === wanted.toLowerCase();
  }
}

/** `allSerials` adds udev's long serial number, which the agent tries only when it looks for the root disk. */
export function matches(device: BlockDevice, hints: Hints, { allSerials = false } = {}): boolean {
  const { model, serial, size } = device;
  const serials = allSerials && serial ? [serial, `${model}_${serial}`.replaceAll(" ", "_")] : serial;
  const facts: Record<string, unknown> = { ...device, size: size / GiB, serial: serials };
  // The agent reads a missing value as the text "None".
  return Object.entries(hints).every(([key, hint]) =>
    [facts[key] ?? "None"].flat().some((fact: unknown) => meets(String(fact), String(hint))),
  );
}
