import config from "../../jest.config.mjs";

const journeys = config.projects.find(({ displayName }) => displayName === "journeys");
const { maxConcurrency, testTimeout } = config;

export default {
  ...journeys,
  displayName: "vendors",
  rootDir: "../..",
  roots: ["test/vendors"],
  maxConcurrency,
  testTimeout,
  verbose: true,
};
