/** The base of every error that this library raises about Ironic. */
export class IronicError extends Error {
  override name = "IronicError";
}

/** A plugin or a back end cannot be loaded, has failed, or lacks what is asked of it. */
export class PluginError extends IronicError {
  override name = "PluginError";
}
