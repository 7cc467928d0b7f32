// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface IronicAllocationV1Config extends cdktf.TerraformMetaArguments {
  /**
  * Unique name. A node of the same name is preferred.
  */
  readonly name?: string;
  /**
  * Class of node to reserve.
  */
  readonly resourceClass: string;
  /**
  * Traits that the node must have.
  */
  readonly traits?: string[];
  /**
  * UUIDs or names of the nodes to choose from. A change keeps the allocation while its node is still listed.
  */
  readonly candidateNodes?: string[];
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: string };
}

/**
* Represents a `ironic_allocation_v1`
*/
export class IronicAllocationV1 extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_allocation_v1";

  /**
  * Generates CDKTF code for importing a IronicAllocationV1 resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicAllocationV1 to import
  * @param importFromId The id of the existing IronicAllocationV1 that should be imported.
  * @param provider? Optional instance of the provider where the IronicAllocationV1 to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_allocation_v1", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_allocation_v1` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicAllocationV1Config
  */
  public constructor(scope: Construct, id: string, config: IronicAllocationV1Config) {
    super(scope, id, {
      terraformResourceType: 'ironic_allocation_v1',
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
    this._name = config.name;
    this._resourceClass = config.resourceClass;
    this._traits = config.traits;
    this._candidateNodes = config.candidateNodes;
    this._extra = config.extra;
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  private _name?: string;
  public get name() {
    return this.getStringAttribute('name');
  }
  public set name(value: string) {
    this._name = value;
  }
  public resetName() {
    this._name = undefined;
  }
  public get nameInput() {
    return this._name;
  }

  private _resourceClass?: string;
  public get resourceClass() {
    return this.getStringAttribute('resource_class');
  }
  public set resourceClass(value: string) {
    this._resourceClass = value;
  }
  public get resourceClassInput() {
    return this._resourceClass;
  }

  private _traits?: string[];
  public get traits() {
    return this.getListAttribute('traits');
  }
  public set traits(value: string[]) {
    this._traits = value;
  }
  public resetTraits() {
    this._traits = undefined;
  }
  public get traitsInput() {
    return this._traits;
  }

  private _candidateNodes?: string[];
  public get candidateNodes() {
    return this.getListAttribute('candidate_nodes');
  }
  public set candidateNodes(value: string[]) {
    this._candidateNodes = value;
  }
  public resetCandidateNodes() {
    this._candidateNodes = undefined;
  }
  public get candidateNodesInput() {
    return this._candidateNodes;
  }

  private _extra?: { [key: string]: string };
  public get extra() {
    return this.getStringMapAttribute('extra');
  }
  public set extra(value: { [key: string]: string }) {
    this._extra = value;
  }
  public resetExtra() {
    this._extra = undefined;
  }
  public get extraInput() {
    return this._extra;
  }

  public get nodeUuid() {
    return this.getStringAttribute('node_uuid');
  }

  public get state() {
    return this.getStringAttribute('state');
  }

  public get lastError() {
    return this.getStringAttribute('last_error');
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      name: cdktf.stringToTerraform(this._name),
      resource_class: cdktf.stringToTerraform(this._resourceClass),
      traits: cdktf.listMapper(cdktf.stringToTerraform, false)(this._traits),
      candidate_nodes: cdktf.listMapper(cdktf.stringToTerraform, false)(this._candidateNodes),
      extra: cdktf.hashMapper(cdktf.stringToTerraform)(this._extra),
    };
  }

  protected override synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      name: {
        value: cdktf.stringToHclTerraform(this._name),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      resource_class: {
        value: cdktf.stringToHclTerraform(this._resourceClass),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      traits: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._traits),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      candidate_nodes: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._candidateNodes),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      extra: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._extra),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
