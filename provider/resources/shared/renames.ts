import { type BmcIdentity, isDeployed, isSameMachine } from "../../../lib/ironic/model";
import { findNode } from "../../common";
import type { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import { type Connected, DiagnosticError } from "../../plugin";

// A resource that is renamed without `moved` is planned as a destroy and a creation, which know nothing of each other
// and come in any order. Whichever is planned second finds the first here.

/** What a resource stands for. Two of one type that share any of it are about the same machine. */
export interface Subject {
  type: "node" | "allocation" | "deployment";
  idents: (string | null | undefined)[];
  bmcs?: BmcIdentity[];
}

function isSame(a: Subject, b: Subject): boolean {
  const sharesIdent = a.idents.some((ident) => ident && b.idents.includes(ident));
  return a.type === b.type && (sharesIdent || isSameMachine(a.bmcs ?? [], b.bmcs ?? []));
}

/** A resource that the plan destroys. */
interface Destroyed extends Subject {
  /** That of its node. */
  label: string;
  /** Terraform 1.11 plans a destroy before it refreshes, so this must not go by the state alone. */
  hasLoss(): boolean | Promise<boolean>;
}

class Renames {
  readonly #destroyed: Destroyed[] = [];
  readonly #created: Subject[] = [];

  async destroys(subject: Destroyed): Promise<void> {
    this.#destroyed.push(subject);
    if (this.#created.some((other) => isSame(subject, other)) && (await subject.hasLoss())) throw renamed(subject);
  }

  async creates(subject: Subject): Promise<void> {
    this.#created.push(subject);
    for (const other of this.#destroyed.filter((each) => isSame(subject, each))) {
      if (await other.hasLoss()) throw renamed(other);
    }
  }
}

/** Whether Ironic shows a system on the node now. */
export async function isDeployedNow(context: Connected<Connection>, uuid: string): Promise<boolean> {
  const node = await findNode(context, uuid);
  return node !== undefined && isDeployed(node);
}

function renamed({ type, label }: Destroyed): DiagnosticError {
  const detail = [
    `That is what a renamed resource or a new for_each key looks like. Add a moved block for each resource that was renamed, or call moveFromId in CDKTF:`,
    "",
    ...["moved {", `  from = ironic_${type}.OLD`, `  to   = ironic_${type}.NEW`, "}"].map((line) => `  ${line}`),
    "",
    "To start afresh on that machine, destroy the old resources in an apply of their own.",
  ];
  return new DiagnosticError(
    `This plan destroys one ironic_${type} for node ${label}, and creates another`,
    detail.join("\n"),
  );
}

export const renames = perConnection(() => new Renames());
