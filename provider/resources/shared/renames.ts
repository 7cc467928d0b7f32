import { type BmcIdentity, isSameMachine } from "../../../lib/ironic/model";
import { perConnection } from "../../per-connection";
import { DiagnosticError } from "../../plugin";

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

class Renames {
  readonly #destroyed = new Map<Subject, string>();
  readonly #created: Subject[] = [];

  /** `label` is that of the node, which has something to lose. */
  destroys(subject: Subject, label: string): void {
    this.#destroyed.set(subject, label);
    if (this.#created.some((other) => isSame(subject, other))) throw renamed(subject, label);
  }

  creates(subject: Subject): void {
    this.#created.push(subject);
    for (const [other, label] of this.#destroyed) if (isSame(subject, other)) throw renamed(subject, label);
  }
}

function renamed({ type }: Subject, label: string): DiagnosticError {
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
