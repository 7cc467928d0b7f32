const shared = {
  testEnvironment: "node",
  transform: { "^.+\\.ts$": ["@swc/jest", { jsc: { target: "es2022" } }] },
};

export default {
  projects: [{ ...shared, displayName: "unit", roots: ["test"], testPathIgnorePatterns: ["/test/acceptance/"] }],
};
