import { TerraformStack, TerraformVariable } from "cdktf";
import type { Construct } from "constructs";

/**
 * A token for a secret that is set as `TF_VAR_NAME`, and so is in no synthesized file. The stack gets one sensitive
 * variable of this name, however many hosts ask for it.
 */
export function sensitiveVariable(scope: Construct, name: string): string {
  if (!/^[a-z_]\w*$/i.test(name)) {
    throw new Error(
      `${scope.node.path}: sensitiveVariable takes the name of a variable, such as "bmc_password", and not its value.`,
    );
  }
  const stack = TerraformStack.of(scope);
  const variable =
    stack.node.tryFindChild(name) ?? new TerraformVariable(stack, name, { type: "string", sensitive: true });
  if (variable instanceof TerraformVariable && variable.sensitive) return variable.stringValue;
  throw new Error(
    `${variable.node.path} is there already, and is no sensitive variable. Make it one, or use another name.`,
  );
}
