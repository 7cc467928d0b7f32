import { getOrMake } from "../../../lib/cache";
import { distinct, labelOf, type SecretReference } from "../../../lib/inventory/hosts";
import { Expression, literal, type HclBlock } from "./hcl";

const code = (text: string) => new Expression(text);

/** The value that a variable holds as YAML or JSON text. */
export const decoded = (text: Expression) => code(`yamldecode(${text.code})`);

/** The variables that stand for whatever must not be written out. */
export class Variables {
  readonly #blocks = new Map<string, HclBlock>();
  readonly #names = new Map<string, string>();
  readonly #distinct = distinct("_");

  get declarations(): HclBlock[] {
    return [...this.#blocks.values()];
  }

  /** The declarations that this HCL needs. An image that was left out leaves no variable to be asked for. */
  usedIn(hcl: string): HclBlock[] {
    const used = new Set(hcl.match(/\bvar\.\w+/g));
    return [...this.#blocks].flatMap(([name, block]) => (used.has(`var.${name}`) ? [block] : []));
  }

  /** A node that is imported has a password already, which stays as it is unless one is given. */
  bmcPassword(node: string | Expression, need: "required" | "optional"): Expression {
    const kept = need === "optional";
    this.#declare("bmc_password", {
      description: `Password of each BMC that bmc_passwords does not name.${kept ? " Unset: Ironic keeps its own." : ""}`,
      default: kept ? code("null") : undefined,
    });
    this.#declare("bmc_passwords", {
      description: "BMC passwords by node name.",
      type: code("map(string)"),
      default: {},
    });
    return code(`lookup(var.bmc_passwords, ${literal(node)}, var.bmc_password)`);
  }

  /** Sensitive text. Equal `identity` values, which are never shown, share a variable. */
  secret(kind: string, owner: string, identity: string, description: string): Expression {
    const name = getOrMake(this.#names, `${kind} ${identity}`, () => this.#distinct(`${kind}_${labelOf(owner, "")}`));
    this.#declare(name, { description });
    return code(`var.${name}`);
  }

  /** What a Kubernetes Secret holds under the key `what`. */
  inSecret({ name, namespace = "" }: SecretReference, kind: string, what: string): Expression {
    return this.secret(kind, name, `${namespace}/${name}`, `The ${what} in the Secret ${name}.`);
  }

  /** The URL itself, unless it has a user, a query or a fragment, any of which may be a credential. */
  url(url: string, kind: string, owner: string): string | Expression {
    if (!/[@?#]/.test(url.replace(/@sha256:[\da-f]{64}$/, ""))) return url;
    return this.secret(kind, owner, url, `The ${kind.replace("_", " ")} of ${owner}, which may hold credentials.`);
  }

  #declare(name: string, { description, type = code("string"), ...rest }: Record<string, unknown>): void {
    if (this.#blocks.has(name)) return;
    this.#blocks.set(name, { head: ["variable", name], attributes: { description, type, ...rest, sensitive: true } });
  }
}
