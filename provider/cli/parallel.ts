import { Readable } from "node:stream";

/** The result for each item, in their order, with so many under way at once. */
export function inParallel<Item extends object | string, Result>(
  items: readonly Item[],
  concurrency: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  return Readable.from(items).map(work, { concurrency }).toArray() as Promise<Result[]>;
}
