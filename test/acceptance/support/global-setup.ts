import { buildProvider } from "../../../scripts/setup/provider";
import { ensureTools } from "../../../scripts/setup/tools";
import { createLab, type Lab } from "../../lab";
import type { Shared } from "./shared";

export const running = globalThis as { sharedLab?: Lab };

/** Jest runs this once, and only when an acceptance test is selected. */
export default async function setUp() {
  const tools = ensureTools();
  const lab = await createLab();
  try {
    // Ironic boots in its own process during the build.
    const [, executable] = await Promise.all([
      lab.start(),
      (async () => process.env.LAB_EXECUTABLE || buildProvider())(),
    ]);
    process.env.LAB_SHARED = JSON.stringify({ ...tools, executable, lab } satisfies Shared);
    running.sharedLab = lab;
  } catch (error) {
    await lab.stop();
    throw error;
  }
}
