// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface DataIronicNodesConfig extends cdktf.TerraformMetaArguments {
  /**
  * Only nodes of this class.
  */
  readonly resourceClass?: string;
  /**
  * Only nodes with all of these traits.
  */
  readonly traits?: string[];
  /**
  * Only nodes in this state, such as `available`.
  */
  readonly provisionState?: 'enroll' | 'verifying' | 'manageable' | 'inspecting' | 'inspect wait' | 'inspect failed' | 'cleaning' | 'clean wait' | 'clean hold' | 'clean failed' | 'available' | 'adopting' | 'adopt failed' | 'deploying' | 'wait call-back' | 'deploy hold' | 'deploy failed' | 'active' | 'deleting' | 'error' | 'rescuing' | 'rescue wait' | 'rescue failed' | 'rescue' | 'unrescuing' | 'unrescue failed' | 'servicing' | 'service wait' | 'service hold' | 'service failed';
  /**
  * Only nodes that this project owns.
  */
  readonly owner?: string;
  /**
  * Only nodes that this project leases. Needs API 1.65.
  */
  readonly lessee?: string;
  /**
  * Only nodes in this conductor group.
  */
  readonly conductorGroup?: string;
  /**
  * Only nodes in this shard. Needs API 1.82.
  */
  readonly shard?: string;
  /**
  * Only nodes of this hardware type.
  */
  readonly driver?: string;
  /**
  * Only nodes that are, or are not, in maintenance.
  */
  readonly maintenance?: boolean | cdktf.IResolvable;
}
export interface DataIronicNodesNodes {
}

export function dataIronicNodesNodesToTerraform(struct?: DataIronicNodesNodes): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function dataIronicNodesNodesToHclTerraform(struct?: DataIronicNodesNodes): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class DataIronicNodesNodesOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): DataIronicNodesNodes | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: DataIronicNodesNodes | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get uuid() {
    return this.getStringAttribute('uuid');
  }

  public get name() {
    return this.getStringAttribute('name');
  }

  public get driver() {
    return this.getStringAttribute('driver');
  }

  public get resourceClass() {
    return this.getStringAttribute('resource_class');
  }

  public get traits() {
    return this.getListAttribute('traits');
  }

  public get provisionState(): string {
    return this.getStringAttribute('provision_state');
  }

  public get powerState() {
    return this.getStringAttribute('power_state');
  }

  public get maintenance() {
    return this.getBooleanAttribute('maintenance');
  }

  public get health() {
    return this.getStringAttribute('health');
  }

  public get owner() {
    return this.getStringAttribute('owner');
  }

  public get lessee() {
    return this.getStringAttribute('lessee');
  }

  public get conductorGroup() {
    return this.getStringAttribute('conductor_group');
  }

  public get shard() {
    return this.getStringAttribute('shard');
  }

  public get instanceUuid() {
    return this.getStringAttribute('instance_uuid');
  }

  public get allocationUuid() {
    return this.getStringAttribute('allocation_uuid');
  }
}

export class DataIronicNodesNodesList extends cdktf.ComplexList {

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param wrapsSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  constructor(protected override terraformResource: cdktf.IInterpolatingParent, protected override terraformAttribute: string, protected override wrapsSet: boolean) {
    super(terraformResource, terraformAttribute, wrapsSet)
  }

  /**
  * @param index the index of the item to return
  */
  public get(index: number): DataIronicNodesNodesOutputReference {
    return new DataIronicNodesNodesOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
* Represents a `ironic_nodes`
*/
export class DataIronicNodes extends cdktf.TerraformDataSource {

  public static readonly tfResourceType = "ironic_nodes";

  /**
  * Generates CDKTF code for importing a DataIronicNodes resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the DataIronicNodes to import
  * @param importFromId The id of the existing DataIronicNodes that should be imported.
  * @param provider? Optional instance of the provider where the DataIronicNodes to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_nodes", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_nodes` Data Source
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options DataIronicNodesConfig = {}
  */
  public constructor(scope: Construct, id: string, config: DataIronicNodesConfig = {}) {
    super(scope, id, {
      terraformResourceType: 'ironic_nodes',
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
    this._resourceClass = config.resourceClass;
    this._traits = config.traits;
    this._provisionState = config.provisionState;
    this._owner = config.owner;
    this._lessee = config.lessee;
    this._conductorGroup = config.conductorGroup;
    this._shard = config.shard;
    this._driver = config.driver;
    this._maintenance = config.maintenance;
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
    return cdktf.Fn.tolist(this.getListAttribute('traits'));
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

  private _provisionState?: string;
  public get provisionState(): string {
    return this.getStringAttribute('provision_state');
  }
  public set provisionState(value: 'enroll' | 'verifying' | 'manageable' | 'inspecting' | 'inspect wait' | 'inspect failed' | 'cleaning' | 'clean wait' | 'clean hold' | 'clean failed' | 'available' | 'adopting' | 'adopt failed' | 'deploying' | 'wait call-back' | 'deploy hold' | 'deploy failed' | 'active' | 'deleting' | 'error' | 'rescuing' | 'rescue wait' | 'rescue failed' | 'rescue' | 'unrescuing' | 'unrescue failed' | 'servicing' | 'service wait' | 'service hold' | 'service failed') {
    this._provisionState = value;
  }
  public resetProvisionState() {
    this._provisionState = undefined;
  }
  public get provisionStateInput() {
    return this._provisionState;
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

  private _lessee?: string;
  public get lessee() {
    return this.getStringAttribute('lessee');
  }
  public set lessee(value: string) {
    this._lessee = value;
  }
  public resetLessee() {
    this._lessee = undefined;
  }
  public get lesseeInput() {
    return this._lessee;
  }

  private _conductorGroup?: string;
  public get conductorGroup() {
    return this.getStringAttribute('conductor_group');
  }
  public set conductorGroup(value: string) {
    this._conductorGroup = value;
  }
  public resetConductorGroup() {
    this._conductorGroup = undefined;
  }
  public get conductorGroupInput() {
    return this._conductorGroup;
  }

  private _shard?: string;
  public get shard() {
    return this.getStringAttribute('shard');
  }
  public set shard(value: string) {
    this._shard = value;
  }
  public resetShard() {
    this._shard = undefined;
  }
  public get shardInput() {
    return this._shard;
  }

  private _driver?: string;
  public get driver() {
    return this.getStringAttribute('driver');
  }
  public set driver(value: string) {
    this._driver = value;
  }
  public resetDriver() {
    this._driver = undefined;
  }
  public get driverInput() {
    return this._driver;
  }

  private _maintenance?: boolean | cdktf.IResolvable;
  public get maintenance() {
    return this.getBooleanAttribute('maintenance');
  }
  public set maintenance(value: boolean | cdktf.IResolvable) {
    this._maintenance = value;
  }
  public resetMaintenance() {
    this._maintenance = undefined;
  }
  public get maintenanceInput() {
    return this._maintenance;
  }

  public get ids() {
    return this.getListAttribute('ids');
  }

  public get names() {
    return this.getListAttribute('names');
  }

  private _nodes = new DataIronicNodesNodesList(this, "nodes", false);
  public get nodes() {
    return this._nodes;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      resource_class: cdktf.stringToTerraform(this._resourceClass),
      traits: cdktf.listMapper(cdktf.stringToTerraform, false)(this._traits),
      provision_state: cdktf.stringToTerraform(this._provisionState),
      owner: cdktf.stringToTerraform(this._owner),
      lessee: cdktf.stringToTerraform(this._lessee),
      conductor_group: cdktf.stringToTerraform(this._conductorGroup),
      shard: cdktf.stringToTerraform(this._shard),
      driver: cdktf.stringToTerraform(this._driver),
      maintenance: cdktf.booleanToTerraform(this._maintenance),
    };
  }

  protected override synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      resource_class: {
        value: cdktf.stringToHclTerraform(this._resourceClass),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      traits: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._traits),
        isBlock: false,
        type: "set",
        storageClassType: "stringList",
      },
      provision_state: {
        value: cdktf.stringToHclTerraform(this._provisionState),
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
      lessee: {
        value: cdktf.stringToHclTerraform(this._lessee),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      conductor_group: {
        value: cdktf.stringToHclTerraform(this._conductorGroup),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      shard: {
        value: cdktf.stringToHclTerraform(this._shard),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      driver: {
        value: cdktf.stringToHclTerraform(this._driver),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      maintenance: {
        value: cdktf.booleanToHclTerraform(this._maintenance),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
