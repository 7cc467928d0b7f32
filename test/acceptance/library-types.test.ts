import { isolatedEnvironment } from "../../server/host";
import { installedPackage } from "./support/package";
import { runIn } from "./support/user";

test.each(["true", "false"])(
  "the parts fit and typos do not compile, with exactOptionalPropertyTypes %s",
  async (exact) => {
    const { dir } = await installedPackage({ peers: ["@types/node"], example: "test/fixtures/programs" });
    const options = "--noEmit --strict --skipLibCheck --module node20 --lib es2023 --types node".split(" ");
    const args = [...options, "--exactOptionalPropertyTypes", exact, "parts.mts"];
    const tsc = require.resolve("typescript/bin/tsc");
    const result = await runIn({ dir, env: isolatedEnvironment() }, process.execPath, tsc, ...args);
    expect(result).toMatchObject({ code: 0, stdout: "" });
  },
);
