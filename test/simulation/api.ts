import { ApiError } from "../../lib/ironic/api/errors";

export function refuse(status: number, faultstring: string): never {
  throw new ApiError("a request", status, JSON.stringify({ error_message: JSON.stringify({ faultstring }) }));
}

export function patch(object, ops) {
  for (const { op, path, value } of ops) {
    const keys = path.split("/").slice(1);
    const key = keys.pop();
    const map = keys.reduce((inner, name) => inner[name] ?? refuse(400, `Couldn't apply patch: no ${name}.`), object);
    if (op === "add") map[key] = value;
    else if (keys.length === 0) map[key] = null;
    else delete map[key];
  }
  return object;
}
