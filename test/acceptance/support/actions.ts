import { unique } from ".";

export const step = (owner, name, args = {}) => `
  step {
    interface = "${owner}"
    step      = "${name}"
    args      = jsonencode(${JSON.stringify(args)})
  }`;
export const setBios = (name, value) => step("bios", "apply_configuration", { settings: [{ name, value }] });

/** The actions, each as type, node and body, run in order by one apply. */
export function invoking(...actions: [string, string, string?][]) {
  const blocks = actions.map(
    ([type, node, body = ""], i) => `action "ironic_${type}" "a${i}" {\nconfig {\nnode_uuid = "${node}"\n${body}\n}\n}`,
  );
  return `${blocks.join("\n")}
    resource "terraform_data" "${unique()}" {
      lifecycle {
        action_trigger {
          events  = [after_create]
          actions = [${actions.map(([type], i) => `action.ironic_${type}.a${i}`).join(", ")}]
        }
      }
    }`;
}
