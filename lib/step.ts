/** A clean or service step, as Ironic takes it. */
export interface Step {
  interface: string;
  step: string;
  args?: Record<string, unknown> | undefined;
}
