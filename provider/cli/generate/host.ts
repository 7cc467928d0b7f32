import type { DeploymentSchema } from "../../resources/deployment";
import type { NodeSchema } from "../../resources/node";
import type { Arguments, Expression } from "./hcl";
import type { Place, Report } from "./report";

/** A machine as an inventory file describes it. It has no place for a password. */
export interface Host {
  /** As written, which Ironic may not accept. */
  name: string;
  namespace?: string;
  bmc: { address: string; username?: string | Expression; verify_ca?: string };
  macs: string[];
  node: Arguments<NodeSchema>;
  deployment?: Arguments<DeploymentSchema>;
  /** How we know that it runs a system, which must then be left alone. */
  running?: string;
  place: Place;
  /** Where the value of a resource's argument came from, when that is another line. */
  places?: Readonly<Record<string, Place>>;
}

/** Takes `user:password@` out of an address. A password may hold any character, so the last `@` ends it. */
export function bmcAt(written: string, username: Host["bmc"]["username"], place: Place, report: Report): Host["bmc"] {
  const [, scheme = "", credentials, rest] = /^([\w+-]+:\/\/)?(.*)@([^@]*)$/s.exec(written) ?? [];
  if (credentials === undefined) return { address: written, username };
  report.note(place, "The credentials were taken out of the BMC address.");
  // Without a colon there is no telling a user name from a token.
  return { address: scheme + rest, username: username ?? /^([\w.-]+):/.exec(credentials)?.[1] };
}
