/** A MAC address as Ironic stores it, or undefined when the text is not one. */
export function parseMac(text: string): string | undefined {
  const mac = text.trim().toLowerCase();
  if (!/^([\da-f]{2}([:-][\da-f]{2}){5}|[\da-f]{4}(\.[\da-f]{4}){2}|[\da-f]{12})$/.test(mac)) return undefined;
  return mac.replace(/[:.-]/g, "").replace(/..(?!$)/g, "$&:");
}
