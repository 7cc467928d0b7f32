import { map, optional, string } from "../plugin";

export const pluginSettings = {
  plugin: optional(
    string(),
    "Path of a JavaScript module with a step hook, or with a back end that takes Ironic's place. It runs inside the provider.",
  ),
  plugin_config: optional(map(string()), "Settings that the plugin is given.", { sensitive: true }),
};
