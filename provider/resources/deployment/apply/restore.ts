import type { Progress } from "../../../../lib/ironic/engine";
import { report, secondsOf } from "../../../common";
import { awaitedAllocations } from "../../shared/lost";
import { ownerOf } from "../../shared/systems";
import { digestsAsInstalled } from "../change";
import { creationOptions, deploymentAsInstalled } from "../goal";
import { recallDeployment, rememberSystem } from "../memory";
import type { DeploymentUpdateArgs } from "../schema";

/** Puts back the record of the system as it was installed. Any edit then follows as on any other day. */
export async function restoreSystem(args: DeploymentUpdateArgs): Promise<void> {
  const { prior, connection, privateState, signal } = args;
  const memory = recallDeployment(privateState);
  const { fingerprint, installedAs } = memory;
  const owner = { id: ownerOf(memory).id };
  const digests = { arguments: digestsAsInstalled({ state: prior, memory }), image: installedAs?.image };
  const how = { ...creationOptions(prior), rescue: undefined, owner, digests, restores: { fingerprint } };
  const options = {
    signal,
    timeoutSeconds: secondsOf(prior.timeouts?.update),
    onProgress: (progress: Progress) => report(args, progress),
  };
  const node = await connection.engine.deploy(
    prior.id,
    deploymentAsInstalled({ state: prior, memory }),
    { ...how, install: "never", effects: [] },
    options,
  );
  rememberSystem(privateState, node, owner);
  await awaitedAllocations(connection).get(prior.id)?.(signal);
}
