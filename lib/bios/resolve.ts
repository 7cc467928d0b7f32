import { distance } from "fastest-levenshtein";
import { entry } from "../json";
import { type Path, show } from "../problem";
import { type BiosAttribute, fold, isPassword, typedValue } from "./attribute";
import type { BiosRequest, BiosValue } from "./request";
import { findSwitch, lacksSwitch, type SwitchName, switchNames, switchValue, vendorNames } from "./switches";

/** One thing that a request asks for, in the node's terms. */
export interface Wish {
  source: { kind: "setting"; key: string } | { kind: "switch"; key: SwitchName };
  /** Absent when the node lists no such setting. */
  attribute?: BiosAttribute;
  value: BiosValue;
  /** Why the node would not take it. */
  refusal?: string;
  /** Why there is nothing to set, and nothing to read back. */
  waiver?: string;
}

export const pathOf = ({ source }: Wish): Path => (source.kind === "switch" ? [source.key] : ["settings", source.key]);

/** Matches a parsed request against the node's list. With an empty list, settings stand as they are written. */
export function resolve(request: BiosRequest, current: readonly BiosAttribute[]): Wish[] {
  const settings = Object.entries(request.settings ?? {}).map(([key, given]): Wish => {
    const source = { kind: "setting", key } as const;
    const listed = current.length ? findSetting(key, current) : { name: key.trim() };
    const attribute = listed && withType(listed, entry(request.types, key));
    if (attribute) return { source, attribute, ...typedValue(attribute, given) };
    const refusal = `The node has no BIOS setting ${show(key)}. The nearest name is ${show(nearest(key, current))}.`;
    return { source, value: given, refusal };
  });

  const switches = switchNames.flatMap((key): Wish[] => {
    const on = request[key];
    if (on === undefined) return [];
    const source = { kind: "switch", key } as const;
    const attribute = findSwitch(key, current);
    if (attribute) return [{ source, attribute, ...typedValue(attribute, switchValue(attribute, on)) }];
    if (lacksSwitch(key, current)) {
      const fact = `This server has no switch for ${key}`;
      if (on) return [{ source, value: on, waiver: `${fact}, so nothing is set or checked for it.` }];
      return [{ source, value: on, refusal: `${fact}, so it cannot be turned off. Leave it out.` }];
    }
    const cause = current.length
      ? `The node lists none of the settings known for ${key}: ${vendorNames[key].join(", ")}.`
      : `The node lists no BIOS settings, so its name for ${key} is not known.`;
    return [{ source, value: on, refusal: `${cause} Put the vendor's name and value in settings instead.` }];
  });
  return [...settings, ...switches];
}

/** A stated type fills in for one that the node does not list. A password stays a password. */
function withType(attribute: BiosAttribute, type: string | undefined): BiosAttribute {
  return type && !attribute.attribute_type && !isPassword(attribute)
    ? { ...attribute, attribute_type: type }
    : attribute;
}

function findSetting(name: string, current: readonly BiosAttribute[]): BiosAttribute | undefined {
  const alike = current.filter((attribute) => fold(attribute.name) === fold(name));
  return alike.length === 1 ? alike[0] : alike.find((attribute) => attribute.name === name);
}

function nearest(name: string, current: readonly BiosAttribute[]): string | undefined {
  const scored = current.map((other) => ({ name: other.name, edits: distance(fold(name), fold(other.name)) }));
  return scored.sort((a, b) => a.edits - b.edits)[0]?.name;
}
