/** The versions that `npm run test:metal` has passed with. docs/reference/limits.md states them too. */
export const TESTED = { ironic: "39.0.0", agent: "13.0.0" };
