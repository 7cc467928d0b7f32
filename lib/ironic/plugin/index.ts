// What a user's plugin is, and how it is checked and started. The provider and the library both take one.
export type { HookClient } from "./hook";
export {
  type BackendPlugin,
  checkedPlugin,
  type HookPlugin,
  type Plugin,
  type PluginContext,
  startPlugin,
} from "./plugin";
