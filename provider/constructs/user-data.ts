import { Fn, TerraformLocal } from "cdktf";
import type { Construct } from "constructs";
import { isBlock } from "./checks";
import { literal } from "./literal";

/** Turns an object into the text that the system reads. What is no object is left to the checks. */
export function userDataText(scope: Construct, id: string, value: unknown): unknown {
  if (!isBlock(value)) return value;
  // Terraform does the encoding, because only it knows the tokens' values, and so what in them must be escaped.
  const json = Fn.jsonencode(new TerraformLocal(scope, id, literal(value)).expression);
  // JSON is YAML too.
  return Object.hasOwn(value as object, "ignition") ? json : `#cloud-config\n${json}\n`;
}
