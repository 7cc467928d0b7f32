import { readHardware } from "../../redfish";
import { allocationReply, portReply, type Allocation, type Port, type Transition } from "../model";
import { Collection } from "./collection";
import { Images } from "./files/images";
import type { Sender } from "./http/transport";
import { Nodes } from "./nodes";
import { findProbeProblem } from "./probe";
import {
  deployTemplateReply,
  driversReply,
  portGroupReply,
  Runbooks,
  type DeployTemplate,
  type Driver,
  type PortGroup,
} from "./replies";
import { Session, type CallOptions, type ConnectionOptions } from "./session";
import type { Feature } from "./versions";

/** A thin client with the API's own names. It knows no workflow, and connects on first use. */
export class IronicClient {
  readonly session: Session;
  readonly nodes: Nodes;
  readonly ports: Collection<Port>;
  readonly allocations: Collection<Allocation>;
  readonly portGroups: Collection<PortGroup>;
  readonly deployTemplates: Collection<DeployTemplate>;
  readonly runbooks: Runbooks;
  /** It asks the image's own server, and not Ironic. */
  images: Pick<Images, "look" | "verify"> = new Images();
  /** It asks the deployed system, and not Ironic. */
  findProbeProblem = findProbeProblem;
  /** It asks the BMC, and not Ironic. */
  readHardware = readHardware;

  constructor(options: ConnectionOptions, sender?: Sender) {
    const session = (this.session = new Session(options, sender));
    this.nodes = new Nodes(session);
    this.ports = new Collection(session, { name: "ports", schema: portReply, needs: portFeatures });
    this.allocations = new Collection(session, {
      name: "allocations",
      schema: allocationReply,
      needs: allocationFeatures,
    });
    this.portGroups = new Collection(session, { name: "portgroups", schema: portGroupReply });
    this.deployTemplates = new Collection(session, {
      name: "deploy_templates",
      schema: deployTemplateReply,
      needs: () => ["deploy templates"],
    });
    this.runbooks = new Runbooks(session);
  }

  /** Sends a provision verb, with its runbook in place of its steps where it has one. */
  transition(node: string, transition: Transition, options?: CallOptions): Promise<void> {
    if ("runbook" in transition && transition.runbook) {
      return this.runbooks.run(transition.runbook, node, transition, options);
    }
    return this.nodes.setProvisionState(node, transition, options);
  }

  /** With the interfaces that are enabled for each. */
  drivers(options?: CallOptions): Promise<Driver[]> {
    return this.session.request({ method: "GET", path: "/drivers", query: { detail: true }, ...options }, driversReply);
  }
}

function portFeatures(fields: readonly string[]): Feature[] {
  const needs: Feature[] = [];
  if (fields.includes("is_smartnic")) needs.push("smart NICs");
  if (fields.includes("name")) needs.push("port names");
  return needs;
}

function allocationFeatures(fields: readonly string[], method: string): Feature[] {
  const needs: Feature[] = [];
  if (method === "PATCH") needs.push("allocation updates");
  if (method === "POST" && fields.includes("node")) needs.push("allocation backfill");
  if (fields.includes("owner")) needs.push("allocation owners");
  return needs;
}
