// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface DataIronicIntrospectionConfig extends cdktf.TerraformMetaArguments {
  /**
  * UUID or name of the node.
  */
  readonly uuid: string;
}

/**
* Represents a `ironic_introspection`
*/
export class DataIronicIntrospection extends cdktf.TerraformDataSource {

  public static readonly tfResourceType = "ironic_introspection";

  /**
  * Generates CDKTF code for importing a DataIronicIntrospection resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the DataIronicIntrospection to import
  * @param importFromId The id of the existing DataIronicIntrospection that should be imported.
  * @param provider? Optional instance of the provider where the DataIronicIntrospection to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_introspection", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_introspection` Data Source
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options DataIronicIntrospectionConfig
  */
  public constructor(scope: Construct, id: string, config: DataIronicIntrospectionConfig) {
    super(scope, id, {
      terraformResourceType: 'ironic_introspection',
      terraformGeneratorMetadata: {
        providerName: 'ironic'
      },
      provider: config.provider,
      dependsOn: config.dependsOn,
      count: config.count,
      lifecycle: config.lifecycle,
      provisioners: config.provisioners,
      connection: config.connection,
      forEach: config.forEach
    });
    this._uuid = config.uuid;
  }

  private _uuid?: string;
  public get uuid() {
    return this.getStringAttribute('uuid');
  }
  public set uuid(value: string) {
    this._uuid = value;
  }
  public get uuidInput() {
    return this._uuid;
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  public get finished() {
    return this.getBooleanAttribute('finished');
  }

  public get state() {
    return this.getStringAttribute('state');
  }

  public get error() {
    return this.getStringAttribute('error');
  }

  public get startedAt() {
    return this.getStringAttribute('started_at');
  }

  public get finishedAt() {
    return this.getStringAttribute('finished_at');
  }

  public get cpuArch() {
    return this.getStringAttribute('cpu_arch');
  }

  public get cpuCount() {
    return this.getNumberAttribute('cpu_count');
  }

  public get memoryMb() {
    return this.getNumberAttribute('memory_mb');
  }

  private _interfaces = new cdktf.StringMapList(this, "interfaces", false);
  public get interfaces() {
    return this._interfaces;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      uuid: cdktf.stringToTerraform(this._uuid),
    };
  }

  protected override synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      uuid: {
        value: cdktf.stringToHclTerraform(this._uuid),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
