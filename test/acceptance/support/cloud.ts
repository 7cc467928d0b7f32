import { dirname } from "node:path";
import { startKeystone } from "../../lab/keystone";
import { startCommand } from "./command";
import { apiOf, cleanUp, clis, executable, privateLab, proxy, unique, workspace } from "./index";

/** Real Keystone and an Ironic behind it, which enforces its default policy. `python` picks the Ironic. */
export async function cloudWithRoles(python) {
  const keystone = await startKeystone();
  cleanUp(keystone.stop);
  const oslo_policy = { enforce_scope: true, enforce_new_defaults: true };
  const lab = await privateLab({ python, settings: { ...keystone.ironicSettings, oslo_policy } });

  /** Somebody with these Keystone variables, whose requests go through a proxy of their own. */
  async function user(scope) {
    const front = await proxy(undefined, lab);
    const env = {
      IRONIC_AUTH_STRATEGY: "keystone",
      IRONIC_ENDPOINT: front.url,
      OS_AUTH_URL: keystone.url,
      OS_USERNAME: "admin",
      OS_PASSWORD: keystone.password,
      ...scope,
    };
    const shell = workspace("", { env });
    return {
      front,
      workspace: (hcl, options = {}) => workspace(hcl, { provider: "", env, ...options }),
      run: (...args) => startCommand(executable, args, shell.dir, { ...shell.env, PATH: dirname(clis.tofu) }).result,
      /** The writes that Ironic has carried out. */
      changes: () => front.writes().filter(({ status }) => status < 400),
    };
  }

  return {
    lab,
    api: apiOf(lab, { "x-auth-token": await keystone.systemToken() }),
    systemAdmin: () => user({ OS_SYSTEM_SCOPE: "all" }),
    /** A new project, and somebody with this role in it. */
    async tenant(role) {
      const { id } = await keystone.project(unique("project"), role);
      return { project: id, ...(await user({ OS_PROJECT_ID: id })) };
    },
  };
}
