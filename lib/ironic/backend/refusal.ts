/** An answer that the engine knows from Ironic. It tells the kinds of 409 apart by these words. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const notFound = (what: string) => new Refusal(404, `${what} could not be found.`);
export const duplicate = (what: string) => new Refusal(409, `${what} already exists.`);
export const wrongState = (reason: string) => new Refusal(409, reason);
export const busy = () => new Refusal(409, "The machine is busy: a state transition is in progress.");
