// Checks all that the library is given, before anything is sent. JavaScript has no compiler to catch a misspelt key or
// a value of the wrong type, and ignoring one such as `automated_clean: "false"` could erase a disk.
export { checkedConnection } from "./connection";
export { checkedAdoption, checkedChange, checkedEnrolment, nameToEnsure } from "./node";
export { changeOptions, deployOptions, removeOptions, runOptions, undeployOptions } from "./options";
export {
  checkedAllocation,
  checkedAllocationFilter,
  checkedIdent,
  checkedNamedAllocation,
  checkedNodeFilter,
} from "./requests";
