import { LEAVES_SIZE_OPEN, SKIPS_PLAIN_DRIVES } from "../../raid";

// What each release of Ironic can do, by its source. The API tells only its own newest version, and most of this came
// without a new one. So each row has the first API version that every server with it has, and none without.

/** OpenStack's releases, each with its Ironic and that one's newest API. */
export const RELEASES = [
  { name: "2023.1", ironic: "21.4", api: 82 },
  { name: "2023.2", ironic: "23.0", api: 87 },
  { name: "2024.1", ironic: "24.1", api: 90 },
  { name: "2024.2", ironic: "26.1", api: 93 },
  { name: "2025.1", ironic: "29.0", api: 96 },
  { name: "2025.2", ironic: "32.0", api: 101 },
  { name: "2026.1", ironic: "35.0", api: 111 },
] as const;

export const CAPABILITIES = {
  "update firmware": 86,
  "change the BIOS of a running host": 87,
  "update the firmware of a running host": 92,
  "update the firmware of a network card": 100,
  "return to active after a failed servicing": 101,
  "leave the size of a whole-drive volume to the controller": LEAVES_SIZE_OPEN,
  "change the BIOS without booting the agent": 109,
  "service a running host without fast track": 111,
  "delete RAID volumes beside a plain NVMe drive": SKIPS_PLAIN_DRIVES,
} as const;
export type Capability = keyof typeof CAPABILITIES;

/** Where the version is not known, the server is taken to be a current one. */
export function can(apiVersion: number | undefined, capability: Capability): boolean {
  return (apiVersion ?? Infinity) >= CAPABILITIES[capability];
}

/** Such as `2025.1`, or `after 2025.1` for one of the releases in between. */
export function releaseOf(apiVersion: number): string {
  const release = RELEASES.findLast(({ api }) => api <= apiVersion);
  if (!release) return `before ${RELEASES[0].name}`;
  return release.api === apiVersion ? release.name : `after ${release.name}`;
}

/** Such as `2024.2 (Ironic 26.1, API 1.93)`. */
export function firstReleaseThatCan(capability: Capability): string {
  const release = RELEASES.find(({ api }) => can(api, capability));
  return release
    ? `${release.name} (Ironic ${release.ironic}, API 1.${release.api})`
    : `API 1.${CAPABILITIES[capability]}`;
}
