import type { Json, PrivateState } from "../plugin";

/** What a resource remembers beside its state, so that a plan needs no request and comes out the same during apply. */
export function memory<T extends object>() {
  const recall = (privateState: PrivateState) => (privateState.get("memory") ?? {}) as Partial<T>;
  const remember = (privateState: PrivateState, facts: Partial<T>) =>
    privateState.set("memory", JSON.parse(JSON.stringify({ ...recall(privateState), ...facts })) as Json);
  return { recall, remember };
}
