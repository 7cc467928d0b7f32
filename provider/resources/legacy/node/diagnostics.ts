import { Diagnostics } from "../../../plugin";

const ARGUMENTS: Readonly<Record<string, string>> = {
  raid: "raid_config",
  bios: "bios_settings",
  port: "ports",
  target_state: "available",
};
const NEW_ONLY = /\b(allow_reboot|raid_revision|target_state|on_destroy|overwrite|serial)\b/;

/** Passes what a handler of `ironic_node` reports on to `outer`, pointing at the arguments of `ironic_node_v1`. */
export class NodeV1Diagnostics extends Diagnostics {
  constructor(private readonly outer: Diagnostics) {
    super();
  }

  override error(...problem: Parameters<Diagnostics["error"]>): void {
    super.error(...problem);
    this.outer.error(...translated(...problem));
  }

  override warn(...problem: Parameters<Diagnostics["warn"]>): void {
    this.outer.warn(...translated(...problem));
  }
}

function translated(...[summary, detail, path]: Parameters<Diagnostics["warn"]>): Parameters<Diagnostics["warn"]> {
  const argument = ARGUMENTS[String(path?.[0])];
  const newOnly = NEW_ONLY.exec(detail ?? "")?.[0];
  const advice = newOnly
    ? `${detail}\n${newOnly} belongs to ironic_node, to which a moved block takes this node.`
    : detail;
  return [summary, advice, argument ? [argument] : path];
}
