// What a user's plugin is, and how it is checked and started. The provider and the library both take one.
export * from "./hook";
export * from "./plugin";
