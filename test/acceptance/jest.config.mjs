import config from "../../jest.config.mjs";

const { projects, ...common } = config;
const journeys = projects.find(({ displayName }) => displayName === "journeys");

export default {
  ...common,
  ...journeys,
  displayName: "acceptance",
  rootDir: "../..",
  roots: ["test/acceptance"],
  testSequencer: "<rootDir>/test/acceptance/sequencer.mjs",
};
