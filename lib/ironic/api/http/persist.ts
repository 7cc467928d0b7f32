import { backoff, type Clock } from "../../../clock";
import type { IronicError } from "../../model";
import { isTransient } from "../errors";

export interface Patience {
  clock: Clock;
  milliseconds: number;
  signal?: AbortSignal | undefined;
  /** Told of each error that is followed by another attempt. */
  onRetry?: (error: IronicError) => void;
}

/** Repeats a request for as long as its error may pass. When the time is up, the last such error is thrown. */
export async function persist<T>(request: () => Promise<T>, { clock, milliseconds, signal, onRetry }: Patience) {
  const end = clock.now() + milliseconds;
  for (let retry = 0; ; retry++) {
    try {
      return await request();
    } catch (error) {
      if (!isTransient(error) || clock.now() >= end) throw error;
      onRetry?.(error);
      await clock.sleep(backoff(retry), signal);
    }
  }
}
