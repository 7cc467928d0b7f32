import { setTimeout as sleep } from "node:timers/promises";
import { shellWord } from "../server/host";
import { withPlayground } from "./setup/playground";

withPlayground(async ({ cli, envFile, folder, env, signal }) => {
  const exports = Object.entries(env).map(([name, value]) => `${name}=${shellWord(value)}`);
  console.log(`
To apply a copy of examples/masters, run in another terminal (it needs no init):

  cd ${shellWord(folder)}
  . ${shellWord(envFile)}
  export ${exports.join(" ")}
  ${shellWord(cli)} apply

Ctrl-C stops the lab and deletes that folder.`);
  while (!signal.aborted) await sleep(200);
});
