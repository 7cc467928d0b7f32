import * as z from "zod";
import { AuthError } from "../errors";

const endpoint = z.object({ interface: z.string(), region_id: z.string().nullish(), url: z.string() });
export const catalogSchema = z.array(z.object({ type: z.string(), endpoints: z.array(endpoint) }));
export type Catalog = z.infer<typeof catalogSchema>;

export interface EndpointChoice {
  /** Needed only when the catalog has Ironic in several regions. */
  region?: string | undefined;
  /** "public" by default. Several, with commas between them, are tried in that order. */
  interface?: string | undefined;
}

/** Ironic's URL in Keystone's catalog. It never guesses between regions: each has its own machines. */
export function findEndpoint(catalog: Catalog, { region, interface: wanted = "public" }: EndpointChoice): string {
  const all = catalog.filter(({ type }) => /^bare-?metal$/.test(type)).flatMap(({ endpoints }) => endpoints);
  const inRegion = all.filter((found) => !region || found.region_id === region);
  const byPreference = wanted.split(",").map((kind) => inRegion.filter((found) => found.interface === kind.trim()));
  const fitting = byPreference.find((endpoints) => endpoints.length > 0) ?? [];
  const regions = new Set(fitting.map(({ region_id }) => region_id));
  if (fitting[0] && regions.size === 1) return fitting[0].url;
  if (all.length === 0) {
    throw new AuthError("Keystone's catalog has no service of type baremetal. Register one, or give Ironic's URL.");
  }
  const problem = fitting[0] ? "several regions" : `no ${wanted} endpoint${region ? ` in region "${region}"` : ""}`;
  const offered = all.map((found) => `${found.interface} in ${found.region_id ?? "no region"}`).sort();
  throw new AuthError(
    `Keystone's catalog has ${problem} for Ironic. It lists: ${offered.join(", ")}.\n` +
      "Choose with OS_REGION_NAME and OS_INTERFACE, or with region_name and interface in clouds.yaml.",
  );
}
