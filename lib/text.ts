// Every file that we read becomes text through this call. It reads UTF-8, or UTF-16 after a byte order mark.
export { legacyHookDecode as decodeText } from "@exodus/bytes/encoding-lite.js";

/** Whether the text has the character that stands for bytes of another encoding. */
export const isGarbled = (text: string) => text.includes("\ufffd");

export const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
