import { ensurePreferredIronic, packPrograms, usePackedPrograms } from "../host";
import { ensureNetworkLoaders } from "../ramdisk";
import { getBootFiles } from "./boot/boot-files";
import { bootsRealServers, type Site, type SiteOptions, withSite } from "./site";
import { requireTested } from "./trial";

/** Starts a site on the Ironic that this machine has or can get, hands it to `use`, and stops it however that ends. */
export async function runSite<T>(options: SiteOptions, use: (site: Site) => Promise<T>): Promise<T> {
  usePackedPrograms();
  const installation = ensurePreferredIronic();
  if (bootsRealServers(options)) await requireTested(installation);
  return withSite(installation, options, use);
}

/** Gets all that takes the internet, so that a later start needs none, here or wherever the cache is copied. */
export async function prepareSite(options: SiteOptions): Promise<void> {
  await getBootFiles(options);
  // Whoever brings an Ironic of their own may have no Debian to get these from.
  if (!process.env.IRONIC_PYTHON) packPrograms();
  if (typeof options.pxe === "object") ensureNetworkLoaders();
  await requireTested(ensurePreferredIronic());
}
