import { once } from "node:events";
import { join } from "node:path";
import { withPlayground } from "./setup/playground";

const quote = (word: string) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

withPlayground(async ({ lab, machines, cli, folder, env, signal }) => {
  const hosts = Object.entries(machines).map(
    ([name, { address, mac, username, password }]) => `${name}  ${address}  ${mac}  ${username} / ${password}`,
  );
  const exports = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`);
  console.log(`
Ironic    ${lab.url}
Its log   ${join(lab.folder, "ironic.log")}
Image     ${lab.image.url}
${hosts.join("\n")}

To apply a copy of examples/masters, run in another terminal (it needs no init):

  cd ${quote(folder)}
  export ${exports.join(" ")}
  ${quote(cli)} apply

Ctrl-C stops the lab and deletes that folder.`);
  await once(signal, "abort");
});
