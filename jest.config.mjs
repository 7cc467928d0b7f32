const shared = {
  testEnvironment: "node",
  // The text decoder and the ASN.1 encoder come only as ES modules.
  transform: { "(\\.ts|/(@exodus|@peculiar|asn1js)/.*\\.js)$": ["@swc/jest", { jsc: { target: "es2022" } }] },
  transformIgnorePatterns: ["/node_modules/(?!(@exodus|@peculiar|asn1js)/)"],
};

export default {
  // Acceptance tests mostly wait, so several run at once: up to workers times concurrency.
  maxWorkers: 3,
  maxConcurrency: 3,
  // It only ends a test that hangs. Beside eight others on two cores, a sound one can take five minutes.
  testTimeout: 900_000,
  projects: [
    {
      ...shared,
      displayName: "unit",
      roots: ["test"],
      testPathIgnorePatterns: ["/test/(acceptance|journeys|metal|vendors)/"],
      // Jest's sandbox makes each look-up of a global slow. String or Number here would clash with a package of cdktf's.
      sandboxInjectedGlobals: ["Array", "JSON", "Object"],
    },
    {
      ...shared,
      displayName: "journeys",
      roots: ["test/journeys"],
      globalSetup: "<rootDir>/test/acceptance/support/global-setup.ts",
      globalTeardown: "<rootDir>/test/acceptance/support/global-teardown.ts",
    },
  ],
};
