export type BiosValue = string | number | boolean;

/** An entry of a Redfish attribute registry. */
export interface BiosAttribute {
  AttributeName: string;
  Type: "Enumeration" | "Integer" | "Boolean" | "String";
  DefaultValue: BiosValue;
  ReadOnly?: boolean;
  /** Not of Redfish: it is read-only unless this other setting has this value. */
  unlockedBy?: [name: string, value: BiosValue];
  Value?: { ValueName: string }[];
  LowerBound?: number;
  UpperBound?: number;
  MinLength?: number;
  MaxLength?: number;
}

/** The first value is the default. */
export const enumeration = (AttributeName: string, ...values: [string, ...string[]]): BiosAttribute => ({
  AttributeName,
  Type: "Enumeration",
  DefaultValue: values[0],
  Value: values.map((ValueName) => ({ ValueName })),
});

export const defaultBios: BiosAttribute[] = [
  enumeration("ProcVirtualization", "Disabled", "Enabled"),
  enumeration("LogicalProc", "Enabled", "Disabled"),
  enumeration("SriovGlobalEnable", "Disabled", "Enabled"),
  enumeration("BootMode", "Uefi", "Bios"),
  enumeration("SysProfile", "PerfPerWattOptimizedDapc", "PerfOptimized", "Custom"),
  { AttributeName: "AcPwrRcvryUserDelay", Type: "Integer", DefaultValue: 60, LowerBound: 60, UpperBound: 600 },
  { AttributeName: "QuietBoot", Type: "Boolean", DefaultValue: true },
  { AttributeName: "AssetTag", Type: "String", DefaultValue: "", MinLength: 0, MaxLength: 63 },
  { AttributeName: "SystemModelName", Type: "String", DefaultValue: "Virtual R650", ReadOnly: true },
];

export const defaultValues = (registry: BiosAttribute[]): Record<string, BiosValue> =>
  Object.fromEntries(registry.map((entry) => [entry.AttributeName, entry.DefaultValue]));

/** The registry while the machine has these values. */
export function registryAt(registry: BiosAttribute[], values: Record<string, BiosValue>): BiosAttribute[] {
  return registry.map(({ unlockedBy, ReadOnly = false, ...entry }) => ({
    ...entry,
    ReadOnly: unlockedBy ? values[unlockedBy[0]] !== unlockedBy[1] : ReadOnly,
  }));
}

export const numbered = ({ Value, ...entry }: BiosAttribute): BiosAttribute => ({
  ...entry,
  ...(Value && { Value: Value.map((_, index) => ({ ValueName: String(index) })) }),
});

/** As strict about JSON types as a real BMC. */
export function accepts(attribute: BiosAttribute | undefined, value: unknown): boolean {
  if (!attribute || attribute.ReadOnly) return false;
  const { LowerBound = -Infinity, UpperBound = Infinity, MinLength = 0, MaxLength = Infinity } = attribute;
  switch (attribute.Type) {
    case "Enumeration":
      return attribute.Value?.some(({ ValueName }) => ValueName === value) ?? false;
    case "Integer":
      return typeof value === "number" && Number.isInteger(value) && value >= LowerBound && value <= UpperBound;
    case "Boolean":
      return typeof value === "boolean";
    case "String":
      return typeof value === "string" && value.length >= MinLength && value.length <= MaxLength;
  }
}
