import config from "../../jest.config.mjs";

const acceptance = config.projects.find(({ displayName }) => displayName === "acceptance");
const { maxConcurrency, testTimeout } = config;

export default {
  ...acceptance,
  displayName: "vendors",
  rootDir: "../..",
  roots: ["test/vendors"],
  maxConcurrency,
  testTimeout,
  verbose: true,
};
