import { cpSync } from "node:fs";
import { join } from "node:path";
import { App, TerraformStack, Testing } from "cdktf";
import { HostGroup } from "../../../provider/constructs";
import { projectRoot } from "../../../scripts/setup/project";
import { workspace, type WorkspaceOptions } from ".";

/** A workspace with a copy of the module. */
export async function withModule(configuration: object, options?: WorkspaceOptions) {
  const ws = workspace("", options).write(JSON.stringify(configuration), "main.tf.json");
  cpSync(join(projectRoot, "examples/host-group/module"), join(ws.dir, "module"), { recursive: true });
  await ws.run(["get"]);
  return ws;
}

/** The resources of these groups, by their IDs, as Terraform's JSON. */
export function synthesized(groups: object) {
  const stack = new TerraformStack(new App(), "test");
  for (const [id, props] of Object.entries(groups)) new HostGroup(stack, id, props);
  return JSON.parse(Testing.synth(stack));
}
