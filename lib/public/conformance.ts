// The `/conformance` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export {
  type ConformanceCheck,
  conformanceChecks,
  type MachineFacts,
  type Subject,
  type TestMachine,
} from "../conformance";
