import { unique } from ".";

export const newTrait = () => unique("custom").replace("-", "_").toUpperCase();
export const step = (name, rest = "") => `
  step {
    interface = "${name.split(".")[0]}"
    step      = "${name.split(".")[1]}"
    ${rest}
  }`;
export const importing = (to, id) => `\nimport {\nto = ${to}\nid = "${id}"\n}`;
