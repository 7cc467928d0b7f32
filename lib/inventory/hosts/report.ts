import { show } from "../../problem";

export interface Place {
  file: string;
  line?: number;
}

export const placeText = ({ file, line }: Place) => (line === undefined ? file : `${file}:${line}`);

const MOST_FAULTS = 20;

/** The faults and notes of one reading. */
export class Report {
  readonly #faults = new Set<string>();
  readonly #notes = new Map<string, { place: Place | undefined; times: number }>();
  readonly #secrets = new Set<string>();

  /** Something that stops the result. Reading goes on, so that one run finds every fault. */
  fault(place: Place, message: string): void {
    this.#faults.add(`${placeText(place)}: ${message}`);
  }

  /** The same note about many hosts is given once, at the first. */
  note(place: Place | undefined, message: string): void {
    const note = this.#notes.get(message) ?? { place, times: 0 };
    this.#notes.set(message, { ...note, times: note.times + 1 });
  }

  /** Keeps faults from quoting this value, should it turn up in the wrong field. */
  hide(secret: string | undefined): void {
    if (secret) this.#secrets.add(show(secret));
  }

  get notes(): string[] {
    return [...this.#notes].map(
      ([message, { place, times }]) =>
        `${place ? `${placeText(place)}: ` : ""}${message}${times > 1 ? ` (${times} times)` : ""}`,
    );
  }

  get failed(): boolean {
    return this.#faults.size > 0;
  }

  /** The first faults, with the secrets masked. */
  get faults(): string[] {
    const shown = [...this.#faults]
      .slice(0, MOST_FAULTS)
      .map((fault) => [...this.#secrets].reduce((text, secret) => text.replaceAll(secret, '"..."'), fault));
    const more = this.#faults.size - shown.length;
    return more > 0 ? [...shown, `And ${more} more.`] : shown;
  }
}
