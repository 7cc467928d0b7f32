// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface DataIronicNodeConfig extends cdktf.TerraformMetaArguments {
  /**
  * UUID of the node. Set this or `name`.
  */
  readonly uuid?: string;
  /**
  * Name of the node. Set this or `uuid`.
  */
  readonly name?: string;
}
export interface DataIronicNodeControllersDrives {
}

export function dataIronicNodeControllersDrivesToTerraform(struct?: DataIronicNodeControllersDrives): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function dataIronicNodeControllersDrivesToHclTerraform(struct?: DataIronicNodeControllersDrives): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class DataIronicNodeControllersDrivesOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): DataIronicNodeControllersDrives | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: DataIronicNodeControllersDrives | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  public get size() {
    return this.getNumberAttribute('size');
  }

  public get media() {
    return this.getStringAttribute('media');
  }

  public get protocol() {
    return this.getStringAttribute('protocol');
  }

  public get model() {
    return this.getStringAttribute('model');
  }

  public get serial() {
    return this.getStringAttribute('serial');
  }

  public get state() {
    return this.getStringAttribute('state');
  }

  public get health() {
    return this.getStringAttribute('health');
  }
}

export class DataIronicNodeControllersDrivesList extends cdktf.ComplexList {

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
  public get(index: number): DataIronicNodeControllersDrivesOutputReference {
    return new DataIronicNodeControllersDrivesOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface DataIronicNodeControllersVolumes {
}

export function dataIronicNodeControllersVolumesToTerraform(struct?: DataIronicNodeControllersVolumes): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function dataIronicNodeControllersVolumesToHclTerraform(struct?: DataIronicNodeControllersVolumes): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class DataIronicNodeControllersVolumesOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): DataIronicNodeControllersVolumes | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: DataIronicNodeControllersVolumes | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  public get name() {
    return this.getStringAttribute('name');
  }

  public get level() {
    return this.getStringAttribute('level');
  }

  public get size() {
    return this.getNumberAttribute('size');
  }

  public get drives() {
    return this.getListAttribute('drives');
  }

  public get wwn() {
    return this.getStringAttribute('wwn');
  }
}

export class DataIronicNodeControllersVolumesList extends cdktf.ComplexList {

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
  public get(index: number): DataIronicNodeControllersVolumesOutputReference {
    return new DataIronicNodeControllersVolumesOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface DataIronicNodeControllers {
}

export function dataIronicNodeControllersToTerraform(struct?: DataIronicNodeControllers): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function dataIronicNodeControllersToHclTerraform(struct?: DataIronicNodeControllers): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class DataIronicNodeControllersOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): DataIronicNodeControllers | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: DataIronicNodeControllers | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  public get name() {
    return this.getStringAttribute('name');
  }

  public get levels() {
    return this.getListAttribute('levels');
  }

  private _drives = new DataIronicNodeControllersDrivesList(this, "drives", false);
  public get drives() {
    return this._drives;
  }

  private _volumes = new DataIronicNodeControllersVolumesList(this, "volumes", false);
  public get volumes() {
    return this._volumes;
  }
}

export class DataIronicNodeControllersList extends cdktf.ComplexList {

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
  public get(index: number): DataIronicNodeControllersOutputReference {
    return new DataIronicNodeControllersOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface DataIronicNodeGpus {
}

export function dataIronicNodeGpusToTerraform(struct?: DataIronicNodeGpus): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function dataIronicNodeGpusToHclTerraform(struct?: DataIronicNodeGpus): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class DataIronicNodeGpusOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): DataIronicNodeGpus | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: DataIronicNodeGpus | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  public get model() {
    return this.getStringAttribute('model');
  }
}

export class DataIronicNodeGpusList extends cdktf.ComplexList {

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
  public get(index: number): DataIronicNodeGpusOutputReference {
    return new DataIronicNodeGpusOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface DataIronicNodePorts {
}

export function dataIronicNodePortsToTerraform(struct?: DataIronicNodePorts): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function dataIronicNodePortsToHclTerraform(struct?: DataIronicNodePorts): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class DataIronicNodePortsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): DataIronicNodePorts | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: DataIronicNodePorts | undefined) {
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

  public get macAddress() {
    return this.getStringAttribute('mac_address');
  }

  public get pxeEnabled() {
    return this.getBooleanAttribute('pxe_enabled');
  }

  public get physicalNetwork() {
    return this.getStringAttribute('physical_network');
  }

  public get portGroupUuid() {
    return this.getStringAttribute('port_group_uuid');
  }
}

export class DataIronicNodePortsList extends cdktf.ComplexList {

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
  public get(index: number): DataIronicNodePortsOutputReference {
    return new DataIronicNodePortsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}

/**
* Represents a `ironic_node`
*/
export class DataIronicNode extends cdktf.TerraformDataSource {

  public static readonly tfResourceType = "ironic_node";

  /**
  * Generates CDKTF code for importing a DataIronicNode resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the DataIronicNode to import
  * @param importFromId The id of the existing DataIronicNode that should be imported.
  * @param provider? Optional instance of the provider where the DataIronicNode to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_node", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_node` Data Source
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options DataIronicNodeConfig = {}
  */
  public constructor(scope: Construct, id: string, config: DataIronicNodeConfig = {}) {
    super(scope, id, {
      terraformResourceType: 'ironic_node',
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
    this._name = config.name;
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  private _uuid?: string;
  public get uuid() {
    return this.getStringAttribute('uuid');
  }
  public set uuid(value: string) {
    this._uuid = value;
  }
  public resetUuid() {
    this._uuid = undefined;
  }
  public get uuidInput() {
    return this._uuid;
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

  public get driver() {
    return this.getStringAttribute('driver');
  }

  public get biosInterface() {
    return this.getStringAttribute('bios_interface');
  }

  public get bootInterface() {
    return this.getStringAttribute('boot_interface');
  }

  public get consoleInterface() {
    return this.getStringAttribute('console_interface');
  }

  public get deployInterface() {
    return this.getStringAttribute('deploy_interface');
  }

  public get firmwareInterface() {
    return this.getStringAttribute('firmware_interface');
  }

  public get inspectInterface() {
    return this.getStringAttribute('inspect_interface');
  }

  public get managementInterface() {
    return this.getStringAttribute('management_interface');
  }

  public get networkInterface() {
    return this.getStringAttribute('network_interface');
  }

  public get powerInterface() {
    return this.getStringAttribute('power_interface');
  }

  public get raidInterface() {
    return this.getStringAttribute('raid_interface');
  }

  public get rescueInterface() {
    return this.getStringAttribute('rescue_interface');
  }

  public get storageInterface() {
    return this.getStringAttribute('storage_interface');
  }

  public get vendorInterface() {
    return this.getStringAttribute('vendor_interface');
  }

  public get provisionState() {
    return this.getStringAttribute('provision_state');
  }

  public get targetProvisionState() {
    return this.getStringAttribute('target_provision_state');
  }

  public get powerState() {
    return this.getStringAttribute('power_state');
  }

  public get targetPowerState() {
    return this.getStringAttribute('target_power_state');
  }

  public get lastError() {
    return this.getStringAttribute('last_error');
  }

  public get fault() {
    return this.getStringAttribute('fault');
  }

  public get maintenanceReason() {
    return this.getStringAttribute('maintenance_reason');
  }

  public get resourceClass() {
    return this.getStringAttribute('resource_class');
  }

  public get description() {
    return this.getStringAttribute('description');
  }

  public get owner() {
    return this.getStringAttribute('owner');
  }

  public get lessee() {
    return this.getStringAttribute('lessee');
  }

  public get conductor() {
    return this.getStringAttribute('conductor');
  }

  public get conductorGroup() {
    return this.getStringAttribute('conductor_group');
  }

  public get shard() {
    return this.getStringAttribute('shard');
  }

  public get chassisUuid() {
    return this.getStringAttribute('chassis_uuid');
  }

  public get instanceUuid() {
    return this.getStringAttribute('instance_uuid');
  }

  public get allocationUuid() {
    return this.getStringAttribute('allocation_uuid');
  }

  public get createdAt() {
    return this.getStringAttribute('created_at');
  }

  public get updatedAt() {
    return this.getStringAttribute('updated_at');
  }

  public get provisionUpdatedAt() {
    return this.getStringAttribute('provision_updated_at');
  }

  public get inspectionStartedAt() {
    return this.getStringAttribute('inspection_started_at');
  }

  public get inspectionFinishedAt() {
    return this.getStringAttribute('inspection_finished_at');
  }

  public get serial() {
    return this.getStringAttribute('serial');
  }

  public get serviceTag() {
    return this.getStringAttribute('service_tag');
  }

  public get health() {
    return this.getStringAttribute('health');
  }

  private _controllers = new DataIronicNodeControllersList(this, "controllers", false);
  public get controllers() {
    return this._controllers;
  }

  private _gpus = new DataIronicNodeGpusList(this, "gpus", false);
  public get gpus() {
    return this._gpus;
  }

  public get maintenance() {
    return this.getBooleanAttribute('maintenance');
  }

  public get protected() {
    return this.getBooleanAttribute('protected');
  }

  public get automatedClean() {
    return this.getBooleanAttribute('automated_clean');
  }

  public get traits() {
    return cdktf.Fn.tolist(this.getListAttribute('traits'));
  }

  private _properties = new cdktf.AnyMap(this, "properties");
  public get properties() {
    return this._properties;
  }

  private _extra = new cdktf.AnyMap(this, "extra");
  public get extra() {
    return this._extra;
  }

  public get bmcAddress() {
    return this.getStringAttribute('bmc_address');
  }

  public get currentStep() {
    return this.getStringAttribute('current_step');
  }

  private _firmwareVersions = new cdktf.StringMap(this, "firmware_versions");
  public get firmwareVersions() {
    return this._firmwareVersions;
  }

  public get macAddresses() {
    return this.getListAttribute('mac_addresses');
  }

  private _ports = new DataIronicNodePortsList(this, "ports", false);
  public get ports() {
    return this._ports;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      uuid: cdktf.stringToTerraform(this._uuid),
      name: cdktf.stringToTerraform(this._name),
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
      name: {
        value: cdktf.stringToHclTerraform(this._name),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
