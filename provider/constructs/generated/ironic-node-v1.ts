// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface IronicNodeV1Config extends cdktf.TerraformMetaArguments {
  /**
  * Unique name of the node.
  */
  readonly name?: string;
  /**
  * Hardware type.
  */
  readonly driver: string;
  /**
  * Driver settings. Keys that are not named here are left alone.
  */
  readonly driverInfo?: { [key: string]: string };
  /**
  * The boot interface. Absent or empty: as Ironic has it.
  */
  readonly bootInterface?: string;
  /**
  * The console interface. Absent or empty: as Ironic has it.
  */
  readonly consoleInterface?: string;
  /**
  * The deploy interface. Absent or empty: as Ironic has it.
  */
  readonly deployInterface?: string;
  /**
  * The inspect interface. Absent or empty: as Ironic has it.
  */
  readonly inspectInterface?: string;
  /**
  * The management interface. Absent or empty: as Ironic has it.
  */
  readonly managementInterface?: string;
  /**
  * The network interface. Absent or empty: as Ironic has it.
  */
  readonly networkInterface?: string;
  /**
  * The power interface. Absent or empty: as Ironic has it.
  */
  readonly powerInterface?: string;
  /**
  * The raid interface. Absent or empty: as Ironic has it.
  */
  readonly raidInterface?: string;
  /**
  * The rescue interface. Absent or empty: as Ironic has it.
  */
  readonly rescueInterface?: string;
  /**
  * The storage interface. Absent or empty: as Ironic has it.
  */
  readonly storageInterface?: string;
  /**
  * The vendor interface. Absent or empty: as Ironic has it.
  */
  readonly vendorInterface?: string;
  /**
  * The owner. Absent or empty: as Ironic has it.
  */
  readonly owner?: string;
  /**
  * The conductor group. Absent or empty: as Ironic has it.
  */
  readonly conductorGroup?: string;
  /**
  * Network ports, each a map with `address` and `pxe_enabled`.
  */
  readonly ports?: { [key: string]: string }[] | cdktf.IResolvable;
  /**
  * Class by which allocations find the node.
  */
  readonly resourceClass?: string;
  /**
  * Hardware properties. Keys that are not named here are left alone.
  */
  readonly properties?: { [key: string]: string };
  /**
  * Hints that pick the disk to install on. Empty: the first RAID volume.
  */
  readonly rootDevice?: { [key: string]: string };
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: string };
  /**
  * Makes the node manageable.
  */
  readonly manage?: boolean | cdktf.IResolvable;
  /**
  * Applies `raid_config` and `bios_settings`.
  */
  readonly clean?: boolean | cdktf.IResolvable;
  /**
  * Takes the hardware inventory.
  */
  readonly inspect?: boolean | cdktf.IResolvable;
  /**
  * Makes the node available. Automated cleaning then erases its disks.
  */
  readonly available?: boolean | cdktf.IResolvable;
  /**
  * Metal3's `raid` section as JSON text. Needs `clean`. **Changing it erases the disks.**
  */
  readonly raidConfig?: string;
  /**
  * A list of objects with `name` and `value`, as JSON text. Needs `clean`.
  */
  readonly biosSettings?: string;
  /**
  * `power on`, `power off`, `soft power off`, `rebooting` or `soft rebooting`. A reboot runs when the value is set.
  */
  readonly targetPowerState?: 'power on' | 'power off' | 'soft power off' | 'rebooting' | 'soft rebooting';
  /**
  * Seconds that Ironic gives a power change. Absent or 0: Ironic's own limit.
  */
  readonly powerStateTimeout?: number;
}
export interface IronicNodeV1Effects {
}

export function ironicNodeV1EffectsToTerraform(struct?: IronicNodeV1Effects): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function ironicNodeV1EffectsToHclTerraform(struct?: IronicNodeV1Effects): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class IronicNodeV1EffectsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicNodeV1Effects | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeV1Effects | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get step() {
    return this.getStringAttribute('step');
  }

  public get erases() {
    return this.getStringAttribute('erases');
  }

  public get reboots() {
    return this.getBooleanAttribute('reboots');
  }
}

export class IronicNodeV1EffectsList extends cdktf.ComplexList {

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
  public get(index: number): IronicNodeV1EffectsOutputReference {
    return new IronicNodeV1EffectsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicNodeV1Refusal {
}

export function ironicNodeV1RefusalToTerraform(struct?: IronicNodeV1Refusal): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function ironicNodeV1RefusalToHclTerraform(struct?: IronicNodeV1Refusal): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class IronicNodeV1RefusalOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): IronicNodeV1Refusal | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeV1Refusal | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
    }
  }

  public get reason() {
    return this.getStringAttribute('reason');
  }

  public get obstacle() {
    return this.getStringAttribute('obstacle');
  }
}

/**
* Represents a `ironic_node_v1`
*/
export class IronicNodeV1 extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_node_v1";

  /**
  * Generates CDKTF code for importing a IronicNodeV1 resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicNodeV1 to import
  * @param importFromId The id of the existing IronicNodeV1 that should be imported.
  * @param provider? Optional instance of the provider where the IronicNodeV1 to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_node_v1", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_node_v1` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicNodeV1Config
  */
  public constructor(scope: Construct, id: string, config: IronicNodeV1Config) {
    super(scope, id, {
      terraformResourceType: 'ironic_node_v1',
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
    this._driver = config.driver;
    this._driverInfo = config.driverInfo;
    this._bootInterface = config.bootInterface;
    this._consoleInterface = config.consoleInterface;
    this._deployInterface = config.deployInterface;
    this._inspectInterface = config.inspectInterface;
    this._managementInterface = config.managementInterface;
    this._networkInterface = config.networkInterface;
    this._powerInterface = config.powerInterface;
    this._raidInterface = config.raidInterface;
    this._rescueInterface = config.rescueInterface;
    this._storageInterface = config.storageInterface;
    this._vendorInterface = config.vendorInterface;
    this._owner = config.owner;
    this._conductorGroup = config.conductorGroup;
    this._ports = config.ports;
    this._resourceClass = config.resourceClass;
    this._properties = config.properties;
    this._rootDevice = config.rootDevice;
    this._extra = config.extra;
    this._manage = config.manage;
    this._clean = config.clean;
    this._inspect = config.inspect;
    this._available = config.available;
    this._raidConfig = config.raidConfig;
    this._biosSettings = config.biosSettings;
    this._targetPowerState = config.targetPowerState;
    this._powerStateTimeout = config.powerStateTimeout;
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

  private _driver?: string;
  public get driver() {
    return this.getStringAttribute('driver');
  }
  public set driver(value: string) {
    this._driver = value;
  }
  public get driverInput() {
    return this._driver;
  }

  private _driverInfo?: { [key: string]: string };
  public get driverInfo() {
    return this.getStringMapAttribute('driver_info');
  }
  public set driverInfo(value: { [key: string]: string }) {
    this._driverInfo = value;
  }
  public resetDriverInfo() {
    this._driverInfo = undefined;
  }
  public get driverInfoInput() {
    return this._driverInfo;
  }

  private _bootInterface?: string;
  public get bootInterface() {
    return this.getStringAttribute('boot_interface');
  }
  public set bootInterface(value: string) {
    this._bootInterface = value;
  }
  public resetBootInterface() {
    this._bootInterface = undefined;
  }
  public get bootInterfaceInput() {
    return this._bootInterface;
  }

  private _consoleInterface?: string;
  public get consoleInterface() {
    return this.getStringAttribute('console_interface');
  }
  public set consoleInterface(value: string) {
    this._consoleInterface = value;
  }
  public resetConsoleInterface() {
    this._consoleInterface = undefined;
  }
  public get consoleInterfaceInput() {
    return this._consoleInterface;
  }

  private _deployInterface?: string;
  public get deployInterface() {
    return this.getStringAttribute('deploy_interface');
  }
  public set deployInterface(value: string) {
    this._deployInterface = value;
  }
  public resetDeployInterface() {
    this._deployInterface = undefined;
  }
  public get deployInterfaceInput() {
    return this._deployInterface;
  }

  private _inspectInterface?: string;
  public get inspectInterface() {
    return this.getStringAttribute('inspect_interface');
  }
  public set inspectInterface(value: string) {
    this._inspectInterface = value;
  }
  public resetInspectInterface() {
    this._inspectInterface = undefined;
  }
  public get inspectInterfaceInput() {
    return this._inspectInterface;
  }

  private _managementInterface?: string;
  public get managementInterface() {
    return this.getStringAttribute('management_interface');
  }
  public set managementInterface(value: string) {
    this._managementInterface = value;
  }
  public resetManagementInterface() {
    this._managementInterface = undefined;
  }
  public get managementInterfaceInput() {
    return this._managementInterface;
  }

  private _networkInterface?: string;
  public get networkInterface() {
    return this.getStringAttribute('network_interface');
  }
  public set networkInterface(value: string) {
    this._networkInterface = value;
  }
  public resetNetworkInterface() {
    this._networkInterface = undefined;
  }
  public get networkInterfaceInput() {
    return this._networkInterface;
  }

  private _powerInterface?: string;
  public get powerInterface() {
    return this.getStringAttribute('power_interface');
  }
  public set powerInterface(value: string) {
    this._powerInterface = value;
  }
  public resetPowerInterface() {
    this._powerInterface = undefined;
  }
  public get powerInterfaceInput() {
    return this._powerInterface;
  }

  private _raidInterface?: string;
  public get raidInterface() {
    return this.getStringAttribute('raid_interface');
  }
  public set raidInterface(value: string) {
    this._raidInterface = value;
  }
  public resetRaidInterface() {
    this._raidInterface = undefined;
  }
  public get raidInterfaceInput() {
    return this._raidInterface;
  }

  private _rescueInterface?: string;
  public get rescueInterface() {
    return this.getStringAttribute('rescue_interface');
  }
  public set rescueInterface(value: string) {
    this._rescueInterface = value;
  }
  public resetRescueInterface() {
    this._rescueInterface = undefined;
  }
  public get rescueInterfaceInput() {
    return this._rescueInterface;
  }

  private _storageInterface?: string;
  public get storageInterface() {
    return this.getStringAttribute('storage_interface');
  }
  public set storageInterface(value: string) {
    this._storageInterface = value;
  }
  public resetStorageInterface() {
    this._storageInterface = undefined;
  }
  public get storageInterfaceInput() {
    return this._storageInterface;
  }

  private _vendorInterface?: string;
  public get vendorInterface() {
    return this.getStringAttribute('vendor_interface');
  }
  public set vendorInterface(value: string) {
    this._vendorInterface = value;
  }
  public resetVendorInterface() {
    this._vendorInterface = undefined;
  }
  public get vendorInterfaceInput() {
    return this._vendorInterface;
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

  private _ports?: { [key: string]: string }[] | cdktf.IResolvable;
  public get ports() {
    return cdktf.Token.asAny(cdktf.Fn.tolist(this.interpolationForAttribute('ports')));
  }
  public set ports(value: { [key: string]: string }[] | cdktf.IResolvable) {
    this._ports = value;
  }
  public resetPorts() {
    this._ports = undefined;
  }
  public get portsInput() {
    return this._ports;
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

  private _properties?: { [key: string]: string };
  public get properties() {
    return this.getStringMapAttribute('properties');
  }
  public set properties(value: { [key: string]: string }) {
    this._properties = value;
  }
  public resetProperties() {
    this._properties = undefined;
  }
  public get propertiesInput() {
    return this._properties;
  }

  private _rootDevice?: { [key: string]: string };
  public get rootDevice() {
    return this.getStringMapAttribute('root_device');
  }
  public set rootDevice(value: { [key: string]: string }) {
    this._rootDevice = value;
  }
  public resetRootDevice() {
    this._rootDevice = undefined;
  }
  public get rootDeviceInput() {
    return this._rootDevice;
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

  private _manage?: boolean | cdktf.IResolvable;
  public get manage() {
    return this.getBooleanAttribute('manage');
  }
  public set manage(value: boolean | cdktf.IResolvable) {
    this._manage = value;
  }
  public resetManage() {
    this._manage = undefined;
  }
  public get manageInput() {
    return this._manage;
  }

  private _clean?: boolean | cdktf.IResolvable;
  public get clean() {
    return this.getBooleanAttribute('clean');
  }
  public set clean(value: boolean | cdktf.IResolvable) {
    this._clean = value;
  }
  public resetClean() {
    this._clean = undefined;
  }
  public get cleanInput() {
    return this._clean;
  }

  private _inspect?: boolean | cdktf.IResolvable;
  public get inspect() {
    return this.getBooleanAttribute('inspect');
  }
  public set inspect(value: boolean | cdktf.IResolvable) {
    this._inspect = value;
  }
  public resetInspect() {
    this._inspect = undefined;
  }
  public get inspectInput() {
    return this._inspect;
  }

  private _available?: boolean | cdktf.IResolvable;
  public get available() {
    return this.getBooleanAttribute('available');
  }
  public set available(value: boolean | cdktf.IResolvable) {
    this._available = value;
  }
  public resetAvailable() {
    this._available = undefined;
  }
  public get availableInput() {
    return this._available;
  }

  private _raidConfig?: string;
  public get raidConfig() {
    return this.getStringAttribute('raid_config');
  }
  public set raidConfig(value: string) {
    this._raidConfig = value;
  }
  public resetRaidConfig() {
    this._raidConfig = undefined;
  }
  public get raidConfigInput() {
    return this._raidConfig;
  }

  private _biosSettings?: string;
  public get biosSettings() {
    return this.getStringAttribute('bios_settings');
  }
  public set biosSettings(value: string) {
    this._biosSettings = value;
  }
  public resetBiosSettings() {
    this._biosSettings = undefined;
  }
  public get biosSettingsInput() {
    return this._biosSettings;
  }

  private _targetPowerState?: string;
  public get targetPowerState(): string {
    return this.getStringAttribute('target_power_state');
  }
  public set targetPowerState(value: 'power on' | 'power off' | 'soft power off' | 'rebooting' | 'soft rebooting') {
    this._targetPowerState = value;
  }
  public resetTargetPowerState() {
    this._targetPowerState = undefined;
  }
  public get targetPowerStateInput() {
    return this._targetPowerState;
  }

  private _powerStateTimeout?: number;
  public get powerStateTimeout() {
    return this.getNumberAttribute('power_state_timeout');
  }
  public set powerStateTimeout(value: number) {
    this._powerStateTimeout = value;
  }
  public resetPowerStateTimeout() {
    this._powerStateTimeout = undefined;
  }
  public get powerStateTimeoutInput() {
    return this._powerStateTimeout;
  }

  public get instanceUuid() {
    return this.getStringAttribute('instance_uuid');
  }

  public get provisionState() {
    return this.getStringAttribute('provision_state');
  }

  public get powerState() {
    return this.getStringAttribute('power_state');
  }

  public get operations() {
    return this.getListAttribute('operations');
  }

  private _effects = new IronicNodeV1EffectsList(this, "effects", false);
  public get effects() {
    return this._effects;
  }

  private _refusal = new IronicNodeV1RefusalOutputReference(this, "refusal");
  public get refusal() {
    return this._refusal;
  }

  public get replaceWarning() {
    return this.getStringAttribute('replace_warning');
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      name: cdktf.stringToTerraform(this._name),
      driver: cdktf.stringToTerraform(this._driver),
      driver_info: cdktf.hashMapper(cdktf.stringToTerraform)(this._driverInfo),
      boot_interface: cdktf.stringToTerraform(this._bootInterface),
      console_interface: cdktf.stringToTerraform(this._consoleInterface),
      deploy_interface: cdktf.stringToTerraform(this._deployInterface),
      inspect_interface: cdktf.stringToTerraform(this._inspectInterface),
      management_interface: cdktf.stringToTerraform(this._managementInterface),
      network_interface: cdktf.stringToTerraform(this._networkInterface),
      power_interface: cdktf.stringToTerraform(this._powerInterface),
      raid_interface: cdktf.stringToTerraform(this._raidInterface),
      rescue_interface: cdktf.stringToTerraform(this._rescueInterface),
      storage_interface: cdktf.stringToTerraform(this._storageInterface),
      vendor_interface: cdktf.stringToTerraform(this._vendorInterface),
      owner: cdktf.stringToTerraform(this._owner),
      conductor_group: cdktf.stringToTerraform(this._conductorGroup),
      ports: cdktf.listMapper(cdktf.hashMapper(cdktf.stringToTerraform), false)(this._ports),
      resource_class: cdktf.stringToTerraform(this._resourceClass),
      properties: cdktf.hashMapper(cdktf.stringToTerraform)(this._properties),
      root_device: cdktf.hashMapper(cdktf.stringToTerraform)(this._rootDevice),
      extra: cdktf.hashMapper(cdktf.stringToTerraform)(this._extra),
      manage: cdktf.booleanToTerraform(this._manage),
      clean: cdktf.booleanToTerraform(this._clean),
      inspect: cdktf.booleanToTerraform(this._inspect),
      available: cdktf.booleanToTerraform(this._available),
      raid_config: cdktf.stringToTerraform(this._raidConfig),
      bios_settings: cdktf.stringToTerraform(this._biosSettings),
      target_power_state: cdktf.stringToTerraform(this._targetPowerState),
      power_state_timeout: cdktf.numberToTerraform(this._powerStateTimeout),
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
      driver: {
        value: cdktf.stringToHclTerraform(this._driver),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      driver_info: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._driverInfo),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      boot_interface: {
        value: cdktf.stringToHclTerraform(this._bootInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      console_interface: {
        value: cdktf.stringToHclTerraform(this._consoleInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      deploy_interface: {
        value: cdktf.stringToHclTerraform(this._deployInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      inspect_interface: {
        value: cdktf.stringToHclTerraform(this._inspectInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      management_interface: {
        value: cdktf.stringToHclTerraform(this._managementInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      network_interface: {
        value: cdktf.stringToHclTerraform(this._networkInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      power_interface: {
        value: cdktf.stringToHclTerraform(this._powerInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      raid_interface: {
        value: cdktf.stringToHclTerraform(this._raidInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      rescue_interface: {
        value: cdktf.stringToHclTerraform(this._rescueInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      storage_interface: {
        value: cdktf.stringToHclTerraform(this._storageInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      vendor_interface: {
        value: cdktf.stringToHclTerraform(this._vendorInterface),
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
      conductor_group: {
        value: cdktf.stringToHclTerraform(this._conductorGroup),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      ports: {
        value: cdktf.listMapperHcl(cdktf.hashMapperHcl(cdktf.stringToHclTerraform), false)(this._ports),
        isBlock: false,
        type: "set",
        storageClassType: "stringMapList",
      },
      resource_class: {
        value: cdktf.stringToHclTerraform(this._resourceClass),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      properties: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._properties),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      root_device: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._rootDevice),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      extra: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._extra),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      manage: {
        value: cdktf.booleanToHclTerraform(this._manage),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      clean: {
        value: cdktf.booleanToHclTerraform(this._clean),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      inspect: {
        value: cdktf.booleanToHclTerraform(this._inspect),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      available: {
        value: cdktf.booleanToHclTerraform(this._available),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      raid_config: {
        value: cdktf.stringToHclTerraform(this._raidConfig),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      bios_settings: {
        value: cdktf.stringToHclTerraform(this._biosSettings),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      target_power_state: {
        value: cdktf.stringToHclTerraform(this._targetPowerState),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      power_state_timeout: {
        value: cdktf.numberToHclTerraform(this._powerStateTimeout),
        isBlock: false,
        type: "simple",
        storageClassType: "number",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
