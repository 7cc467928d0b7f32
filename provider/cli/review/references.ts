import * as z from "zod";
import type { ConfiguredModule, PlannedResource } from "./plan-file";

const expression = z.object({ references: z.array(z.string()) });

/** Follows the references of a configuration from one planned resource to another. */
export class References {
  /** The instances of each resource block, by their keys. */
  readonly #instances = new Map<string, Map<unknown, PlannedResource>>();

  constructor(
    resources: readonly PlannedResource[],
    private readonly root: ConfiguredModule | undefined,
  ) {
    for (const resource of resources) {
      const block = blockOf(resource.module_address, `${resource.type}.${resource.name}`);
      const instances = this.#instances.get(block) ?? new Map<unknown, PlannedResource>();
      this.#instances.set(block, instances.set(resource.index, resource));
    }
  }

  /**
   * The new resource that an argument takes its value from, if it refers to one block alone. A plan does not show
   * which instance an expression picks, so that is taken to be the one with the same key, or the only one.
   */
  sourceOf(resource: PlannedResource, argument: string): PlannedResource | undefined {
    const references = expression.safeParse(this.#expressionsOf(resource)?.[argument]).data?.references ?? [];
    const blocks = references
      .filter((reference) => !/^(each|count)\./.test(reference))
      .map((reference) => /^[\w-]+\.[\w-]+/.exec(reference)?.[0]);
    const [block, another] = new Set(blocks);
    if (!block || another) return undefined;

    const instances = this.#instances.get(blockOf(resource.module_address, block));
    const [only] = instances?.size === 1 ? instances.values() : [];
    const source = only ?? instances?.get(resource.index);
    return source?.change.actions.includes("create") ? source : undefined;
  }

  #expressionsOf({ module_address = "", type, name }: PlannedResource) {
    const calls = module_address.replace(/\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g, "").matchAll(/module\.([^.]+)/g);
    let module = this.root;
    for (const [, call = ""] of calls) module = module?.module_calls?.[call]?.module;
    return module?.resources?.find(({ address }) => address === `${type}.${name}`)?.expressions;
  }
}

const blockOf = (module: string | undefined, address: string) => `${module ?? ""} ${address}`;
