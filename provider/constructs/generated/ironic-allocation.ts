// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';
import { objectToHcl } from '../hcl-output';

export interface IronicAllocationConfig extends cdktf.TerraformMetaArguments {
  /**
  * Unique name. A node of the same name is preferred.
  */
  readonly name?: string;
  /**
  * Class of node to reserve. Required unless `node` is set.
  */
  readonly resourceClass?: string;
  /**
  * Traits that the node must have.
  */
  readonly traits?: string[];
  /**
  * UUIDs or names of the nodes to choose from. A change keeps the allocation while its node is still listed.
  */
  readonly candidateNodes?: string[];
  /**
  * UUID or name of a deployed node to reserve, instead of choosing an available one.
  */
  readonly nodeAttribute?: string;
  /**
  * Project whose nodes to choose from.
  */
  readonly owner?: string;
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: any };
  /**
  * timeouts block
  */
  readonly timeouts?: IronicAllocationTimeouts;
}
export interface IronicAllocationTimeouts {
  /**
  * For creation.
  */
  readonly create?: string;
  /**
  * For a change.
  */
  readonly update?: string;
  /**
  * For destruction.
  */
  readonly delete?: string;
}

export function ironicAllocationTimeoutsToTerraform(struct?: IronicAllocationTimeoutsOutputReference | IronicAllocationTimeouts): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    create: cdktf.stringToTerraform(struct!.create),
    update: cdktf.stringToTerraform(struct!.update),
    delete: cdktf.stringToTerraform(struct!.delete),
  }
}

export function ironicAllocationTimeoutsToHclTerraform(struct?: IronicAllocationTimeoutsOutputReference | IronicAllocationTimeouts): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    create: {
      value: cdktf.stringToHclTerraform(struct!.create),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    update: {
      value: cdktf.stringToHclTerraform(struct!.update),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    delete: {
      value: cdktf.stringToHclTerraform(struct!.delete),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicAllocationTimeoutsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicAllocationTimeouts | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._create !== undefined) {
      hasAnyValues = true;
      internalValueResult.create = this._create;
    }
    if (this._update !== undefined) {
      hasAnyValues = true;
      internalValueResult.update = this._update;
    }
    if (this._delete !== undefined) {
      hasAnyValues = true;
      internalValueResult.delete = this._delete;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicAllocationTimeouts | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._create = undefined;
      this._update = undefined;
      this._delete = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._create = value.create;
      this._update = value.update;
      this._delete = value.delete;
    }
  }

  private _create?: string;
  public get create() {
    return this.getStringAttribute('create');
  }
  public set create(value: string) {
    this._create = value;
  }
  public resetCreate() {
    this._create = undefined;
  }
  public get createInput() {
    return this._create;
  }

  private _update?: string;
  public get update() {
    return this.getStringAttribute('update');
  }
  public set update(value: string) {
    this._update = value;
  }
  public resetUpdate() {
    this._update = undefined;
  }
  public get updateInput() {
    return this._update;
  }

  private _delete?: string;
  public get delete() {
    return this.getStringAttribute('delete');
  }
  public set delete(value: string) {
    this._delete = value;
  }
  public resetDelete() {
    this._delete = undefined;
  }
  public get deleteInput() {
    return this._delete;
  }
}

/**
* Represents a `ironic_allocation`
*/
export class IronicAllocation extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_allocation";

  /**
  * Generates CDKTF code for importing a IronicAllocation resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicAllocation to import
  * @param importFromId The id of the existing IronicAllocation that should be imported.
  * @param provider? Optional instance of the provider where the IronicAllocation to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_allocation", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_allocation` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicAllocationConfig = {}
  */
  public constructor(scope: Construct, id: string, config: IronicAllocationConfig = {}) {
    super(scope, id, {
      terraformResourceType: 'ironic_allocation',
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
    this._node = config.nodeAttribute;
    this._owner = config.owner;
    this._extra = config.extra;
    this._timeouts.internalValue = config.timeouts;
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
  public resetResourceClass() {
    this._resourceClass = undefined;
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

  private _node?: string;
  public get nodeAttribute() {
    return this.getStringAttribute('node');
  }
  public set nodeAttribute(value: string) {
    this._node = value;
  }
  public resetNodeAttribute() {
    this._node = undefined;
  }
  public get nodeAttributeInput() {
    return this._node;
  }

  private _owner?: string;
  public get owner() {
    return this.getStringAttribute('owner');
  }
  public set owner(value: string) {
    this._owner = value;
  }
  public resetOwner() {
    this._owner = undefined;
  }
  public get ownerInput() {
    return this._owner;
  }

  private _extra?: { [key: string]: any };
  public get extra() {
    return this.getAnyMapAttribute('extra');
  }
  public set extra(value: { [key: string]: any }) {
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

  public get nodeName() {
    return this.getStringAttribute('node_name');
  }

  public get macAddresses() {
    return this.getListAttribute('mac_addresses');
  }

  public get state() {
    return this.getStringAttribute('state');
  }

  public get lastError() {
    return this.getStringAttribute('last_error');
  }

  private _timeouts = new IronicAllocationTimeoutsOutputReference(this, "timeouts");
  public get timeouts() {
    return this._timeouts;
  }
  public putTimeouts(value: IronicAllocationTimeouts) {
    this._timeouts.internalValue = value;
  }
  public resetTimeouts() {
    this._timeouts.internalValue = undefined;
  }
  public get timeoutsInput() {
    return this._timeouts.internalValue;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      name: cdktf.stringToTerraform(this._name),
      resource_class: cdktf.stringToTerraform(this._resourceClass),
      traits: cdktf.listMapper(cdktf.stringToTerraform, false)(this._traits),
      candidate_nodes: cdktf.listMapper(cdktf.stringToTerraform, false)(this._candidateNodes),
      node: cdktf.stringToTerraform(this._node),
      owner: cdktf.stringToTerraform(this._owner),
      extra: cdktf.anyToTerraform(this._extra),
      timeouts: ironicAllocationTimeoutsToTerraform(this._timeouts.internalValue),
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
      node: {
        value: cdktf.stringToHclTerraform(this._node),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      owner: {
        value: cdktf.stringToHclTerraform(this._owner),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      extra: {
        value: objectToHcl(this._extra),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      timeouts: {
        value: ironicAllocationTimeoutsToHclTerraform(this._timeouts.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicAllocationTimeoutsList",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
