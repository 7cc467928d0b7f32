// Checks all that the library is given, before anything is sent. JavaScript has no compiler to catch a misspelt key or
// a value of the wrong type, and ignoring one such as `automated_clean: "false"` could erase a disk.
export * from "./connection";
export * from "./hosts";
export * from "./node";
export * from "./options";
export * from "./requests";
