// What the provider relies on, as checks that any test runner can run.
import { backendChecks } from "./backend";
import { lifeCycleChecks } from "./life-cycle";
import { optionalChecks } from "./optional";
import { type ConformanceCheck, Scene, type Subject } from "./scene";

export type { ConformanceCheck, MachineFacts, Subject, TestMachine } from "./scene";

/** Each check ERASES a machine that the subject gives it. A check that fails leaves its machine as it is. */
export function conformanceChecks(subject: Subject): ConformanceCheck[] {
  const { backend } = subject.options;
  const checks = { ...lifeCycleChecks, ...(backend && { ...backendChecks(backend), ...optionalChecks(backend) }) };
  return Object.entries(checks).map(([name, check]) => ({ name, run: () => Scene.play(subject, check) }));
}
