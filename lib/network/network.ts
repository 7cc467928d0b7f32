import { isObject, type JsonObject, type Optional } from "../json";
import { throwIfInvalid, throwInvalid, type Problem } from "../problem";
import { checkAddresses, doubtAddresses } from "./check-addresses";
import { checkLinks } from "./check-links";
import { checkRoutes } from "./check-routes";
import type { Network, NetworkAddress } from "./description";
import { isGiven, parseNetwork, type Settled } from "./parse";
import { forAllReaders } from "./readers";
import { render } from "./render";

function examine(network: unknown) {
  const { draft, problems } = parseNetwork(network);
  for (const check of [checkLinks, checkAddresses, checkRoutes]) {
    check(draft, (path, message) => problems.push({ path, message }));
  }
  return { draft, problems };
}

/** Every fault of a network. Any symbol in it stands for a value that is not known yet, and is passed over. */
export function networkProblems(network: unknown): Problem[] {
  return examine(network).problems;
}

/** What works, and may not be meant. */
export function networkDoubts(network: unknown): Problem[] {
  const doubts: Problem[] = [];
  doubtAddresses(parseNetwork(network).draft, (path, message) => doubts.push({ path, message }));
  return doubts;
}

/** Undefined for a network that describes nothing. Throws `InvalidInputError`. */
export function settledNetwork(network: Network | null | undefined): Settled | undefined {
  const { draft, problems } = examine(network);
  throwIfInvalid(problems);
  if (holdsSymbol(network)) throwInvalid([], "The network has values that are not known yet. Fill them in first.");
  return draft.address.length > 0 ? (draft as Settled) : undefined;
}

/** OpenStack's `network_data`, or undefined for a network that describes nothing. Throws `InvalidInputError`. */
export function networkData(network: Network | null | undefined): JsonObject | undefined {
  const settled = settledNetwork(network);
  return settled && forAllReaders(settled);
}

/** The same in the form that fingerprints are taken of. */
export function plainNetworkData(network: Network): JsonObject | undefined {
  const settled = settledNetwork(network);
  return settled && render(settled);
}

function holdsSymbol(value: unknown): boolean {
  return Array.isArray(value) || isObject(value) ? Object.values(value).some(holdsSymbol) : typeof value === "symbol";
}

/** The static addresses without their prefix lengths, in the order given. The links need not be known yet. */
export function staticAddresses(network: Optional<{ address: readonly Partial<NetworkAddress>[] }>): string[] {
  const { draft, problems } = parseNetwork(network);
  throwIfInvalid(problems.filter(({ path }) => path.at(-1) !== "link"));
  return draft.address.flatMap(({ cidr }) => (isGiven(cidr) ? [cidr.ip.toString()] : []));
}
