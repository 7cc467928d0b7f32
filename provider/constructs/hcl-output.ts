import { anyToHclTerraform, hashMapperHcl, Token } from "cdktf";

function holdsArray(value: unknown): boolean {
  if (typeof value !== "object" || value === null || Token.isUnresolved(value)) return false;
  return Array.isArray(value) || Object.values(value).some(holdsArray);
}

/** A free-form object for `synth --hcl`, whose renderer would write an array in it as `{ 0 = ... }`. */
export function objectToHcl(value: unknown): unknown {
  if (holdsArray(value)) {
    throw new Error(
      "HCL output would turn an array in a free-form object, such as networkData, into a map. " +
        "Synthesize JSON, which is the default.",
    );
  }
  return hashMapperHcl(anyToHclTerraform)(value);
}
