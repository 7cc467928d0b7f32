export const INTERFACES = [
  "bios",
  "boot",
  "console",
  "deploy",
  "firmware",
  "inspect",
  "management",
  "network",
  "power",
  "raid",
  "rescue",
  "storage",
  "vendor",
] as const;
export type InterfaceField = `${(typeof INTERFACES)[number]}_interface`;
export const INTERFACE_FIELDS = INTERFACES.map((name): InterfaceField => `${name}_interface`);

/** Builds an object with one entry for each `*_interface` field. */
export function perInterface<T>(value: (field: InterfaceField) => T): Record<InterfaceField, T> {
  return Object.fromEntries(INTERFACE_FIELDS.map((field) => [field, value(field)])) as Record<InterfaceField, T>;
}
