import { provider } from "./plugin";

export default provider({ schema: {}, configure: () => undefined });
