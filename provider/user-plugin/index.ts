// Loads the module that the provider block's `plugin` names.
export { loadPlugin, type LoadedPlugin } from "./load";
export { pluginSettings } from "./settings";
