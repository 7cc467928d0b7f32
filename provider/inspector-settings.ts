import type { InspectorOptions } from "../lib/ironic/api";
import { httpUrl } from "./common";
import { type ConfigOf, DiagnosticError, optional, string } from "./plugin";

export const inspectorSettings = {
  inspector: optional(
    string(httpUrl),
    "Endpoint of the inspector service, for `ironic_introspection`. Defaults to `IRONIC_INSPECTOR_ENDPOINT`. Without one, Ironic's own inventory is read.",
  ),
  inspector_username: optional(string(), "User name for the inspector. Defaults to `INSPECTOR_HTTP_BASIC_USERNAME`."),
  inspector_password: optional(string(), "Password for the inspector. Defaults to `INSPECTOR_HTTP_BASIC_PASSWORD`.", {
    sensitive: true,
  }),
};

/** Undefined when there is no inspector. Ironic's own credentials are never sent to it. */
export function inspectorOptions(
  settings: Partial<ConfigOf<typeof inspectorSettings>>,
  env: NodeJS.ProcessEnv,
): InspectorOptions | undefined {
  const url = settings.inspector || env.IRONIC_INSPECTOR_ENDPOINT;
  const username = settings.inspector_username || env.INSPECTOR_HTTP_BASIC_USERNAME;
  const password = settings.inspector_password || env.INSPECTOR_HTTP_BASIC_PASSWORD;
  if (!url) return undefined;
  if (username && password) return { url, credentials: { username, password } };
  if (!username && !password) return { url };
  throw new DiagnosticError(
    "Credentials are missing",
    "Set both inspector_username and inspector_password, or neither.",
  );
}
