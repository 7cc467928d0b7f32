import type { Bmc, Deployment, NodeSettings } from "../../ironic/model";
import type { NodeRequest } from "../../ironic/planner";
import type { Place, Report } from "./report";

/** A Kubernetes Secret that a BareMetalHost names. */
export interface SecretReference {
  name: string;
  namespace: string | undefined;
}

/** The Secrets whose content a host needs, and that were not read. */
export interface HostSecrets {
  /** Only if none of the files has its user name. */
  bmc?: SecretReference | undefined;
  user_data?: SecretReference | undefined;
  network_data?: SecretReference | undefined;
  metadata?: SecretReference | undefined;
}

/** A machine as an inventory file describes it. */
export interface HostEntry extends Pick<NodeRequest, "raid" | "bios" | "power"> {
  /** As written, which Ironic may not accept. */
  name: string;
  namespace?: string;
  role?: string;
  bmc: Bmc;
  macs: string[];
  settings: Omit<NodeSettings, "name" | "bmc" | "ports">;
  inspect?: "once";
  deployment?: Deployment;
  secrets?: HostSecrets;
  /** How we know that it runs a system, which must then be left alone. */
  running?: string;
  place: Place;
  /** Where a part came from, when that is another line. */
  places?: Readonly<Partial<Record<string, Place>>>;
}

/** Takes `user:password@` out of an address. A password may hold any character, so the last `@` ends it. */
export function bmcAt(written: string, username: string | undefined, place: Place, report: Report): Bmc {
  const [, scheme = "", credentials, rest] = /^([\w+-]+:\/\/)?(.*)@([^@]*)$/s.exec(written) ?? [];
  if (credentials === undefined) return { address: written, username };
  report.note(place, "The credentials were taken out of the BMC address.");
  // Without a colon there is no telling a user name from a token.
  return { address: scheme + rest, username: username ?? /^([\w.-]+):/.exec(credentials)?.[1] };
}

/** A message about a malformed BMC address, which may hold a password anywhere. Single words, such as its scheme, stay. */
export function withoutQuotations(message: string): string {
  return message
    .replace(/ Got .*/s, "")
    .replace(/"(?:\\.|[^"\\])*"/g, (text) => (/^"[\w+-]*"$/.test(text) ? text : '"..."'));
}
