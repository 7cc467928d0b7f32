import { join } from "node:path";
import { prepareReplies } from "../../../provider/plugin/server";
import provider from "../../../provider/provider";
import { bundle, compile } from "../../../scripts/build/executable";
import { projectRoot } from "../../../scripts/setup/project";

/** Builds the provider that does nothing as ours is built. What a run takes with it is the CLI's and the protocol's. */
export async function buildIdleProvider(): Promise<string> {
  const place = (name: string) => join(projectRoot, "dist/idle", name);
  // As JSON, the schemas lose their checks and the resources their code.
  const shapes = JSON.stringify(provider, (key, value: unknown) => (key === "rule" ? undefined : value));
  const replies = JSON.stringify(await prepareReplies(provider));
  const define = { SHAPES: JSON.stringify(shapes), PREPARED_REPLIES: JSON.stringify(replies) };
  bundle(join(__dirname, "main.ts"), place("bundle.cjs"), define);
  compile(place("bundle.cjs"), place("terraform-provider-ironic"));
  return place("terraform-provider-ironic");
}
