// docs/reference/limits.md states each of these.
export const MIB = 1024 * 1024;
export const REPLY_BYTES = 64 * MIB;
export const USER_DATA_BYTES = 16 * MIB;
/** For user data, images and checksum files. */
export const REDIRECTS = 5;
/** A checksum file that is larger, or a server that is slower, leaves the image unchecked. */
export const CHECKSUM_FILE_BYTES = MIB;
export const IMAGE_CHECK_SECONDS = 5;
/** For one try of a readiness probe. */
export const PROBE_SECONDS = 5;
/** clouds.yaml, secure.yaml and PEM files. */
export const FILE_BYTES = 4 * MIB;
/** Levels of lists and objects in a request or a reply. */
export const NESTING = 64;
