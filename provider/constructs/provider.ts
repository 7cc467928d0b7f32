import type { Construct } from "constructs";
import * as generated from "./generated/provider";

/** The CDK CLIs crash on a provider without a constraint, so "any version" has to be written as one. */
const ANY_VERSION = ">= 0.0.0";

export interface IronicProviderConfig extends generated.IronicProviderConfig {
  /** The address under which the provider is installed. Defaults to `terraform.local/local/ironic`. */
  readonly source?: string;
  /** A version constraint, such as `~> 0.1`. Absent: any version. */
  readonly version?: string;
}

/** The connection to Ironic. Every stack with Ironic resources needs one. */
export class IronicProvider extends generated.IronicProvider {
  constructor(scope: Construct, id: string, config: IronicProviderConfig = {}) {
    super(scope, id, config);
    // The generated constructor fixes both, and they are read only at synthesis.
    Object.assign(this, {
      terraformProviderSource: config.source || this.terraformProviderSource,
      terraformGeneratorMetadata: {
        ...this.terraformGeneratorMetadata,
        providerVersionConstraint: config.version || ANY_VERSION,
      },
    });
  }
}
