/** The base of every error that this library raises about Ironic. */
export class IronicError extends Error {
  override name = "IronicError";
}
