import config from "../../jest.config.mjs";

const journeys = config.projects.find(({ displayName }) => displayName === "journeys");

export default {
  ...journeys,
  displayName: "metal",
  rootDir: "../..",
  roots: ["test/metal"],
  // The sites of one network namespace would have the same addresses.
  maxWorkers: 1,
  testTimeout: 3_600_000,
  verbose: true,
};
