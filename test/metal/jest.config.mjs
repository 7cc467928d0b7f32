import config from "../../jest.config.mjs";

const journeys = config.projects.find(({ displayName }) => displayName === "journeys");

export default {
  ...journeys,
  displayName: "metal",
  rootDir: "../..",
  roots: ["test/metal"],
  // One emulated machine keeps two cores busy.
  maxWorkers: 1,
  testTimeout: 3_600_000,
  verbose: true,
};
