// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';
import { objectToHcl } from '../hcl-output';

export interface IronicNodeConfig extends cdktf.TerraformMetaArguments {
  /**
  * Unique name of the node.
  */
  readonly name: string;
  /**
  * The machine's serial number, or Dell's service tag, in any case. A BMC that shows another is refused. Without it, the BMC must list one of the node's ports among its cards.
  */
  readonly serial?: string;
  /**
  * Hardware type. Wins over what `bmc` implies.
  */
  readonly driver?: string;
  /**
  * Driver settings. They win over what `bmc` implies. Keys that are not named here are left alone.
  */
  readonly driverInfo?: { [key: string]: any };
  /**
  * Further keys of `driver_info` that are secret. Unlike `driver_info`, the CLI never logs them. They are stored in the state.
  */
  readonly driverSecrets?: { [key: string]: string };
  /**
  * The same, kept out of plan and state.
  */
  readonly driverSecretsWo?: { [key: string]: string };
  /**
  * Change it to send `driver_secrets_wo` again.
  */
  readonly driverSecretsWoVersion?: number;
  /**
  * The bios interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly biosInterface?: string;
  /**
  * The boot interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly bootInterface?: string;
  /**
  * The console interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly consoleInterface?: string;
  /**
  * The deploy interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly deployInterface?: string;
  /**
  * The firmware interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly firmwareInterface?: string;
  /**
  * The inspect interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly inspectInterface?: string;
  /**
  * The management interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly managementInterface?: string;
  /**
  * The network interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly networkInterface?: string;
  /**
  * The power interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly powerInterface?: string;
  /**
  * The raid interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly raidInterface?: string;
  /**
  * The rescue interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly rescueInterface?: string;
  /**
  * The storage interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly storageInterface?: string;
  /**
  * The vendor interface. Defaults to what `bmc` implies, or else to the server's choice.
  */
  readonly vendorInterface?: string;
  /**
  * Takes the hardware inventory, and takes it again after each RAID change. Where that can save a boot, it is taken before software RAID instead.
  */
  readonly inspect?: boolean | cdktf.IResolvable;
  /**
  * Keeps the agent running between steps, so that inspection, software RAID, cleaning and deployment share one boot. An idle machine then stays on. Defaults to the server's choice.
  */
  readonly fastTrack?: boolean | cdktf.IResolvable;
  /**
  * `uefi` or `bios`. Takes effect at the next deployment.
  */
  readonly bootMode?: 'uefi' | 'bios';
  /**
  * UEFI secure boot. Takes effect at the next deployment.
  */
  readonly secureBoot?: boolean | cdktf.IResolvable;
  /**
  * Hints that pick the disk to install on, such as `{ size = ">= 100" }`. They must not select a member of a software RAID.
  */
  readonly rootDevice?: { [key: string]: any };
  /**
  * Class by which allocations find the node.
  */
  readonly resourceClass?: string;
  /**
  * All of the node's traits. Absent: they are left alone.
  */
  readonly traits?: string[];
  /**
  * Hardware properties. Keys that are not named here are left alone.
  */
  readonly properties?: { [key: string]: any };
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: any };
  /**
  * Free text.
  */
  readonly description?: string;
  /**
  * Project that owns the node.
  */
  readonly owner?: string;
  /**
  * Project that leases the node.
  */
  readonly lessee?: string;
  /**
  * Group of conductors that serves the node.
  */
  readonly conductorGroup?: string;
  /**
  * Shard that the node belongs to. Needs API 1.82.
  */
  readonly shard?: string;
  /**
  * Whether disks are erased before the node becomes available. Defaults to the server's choice.
  */
  readonly automatedClean?: boolean | cdktf.IResolvable;
  /**
  * Keeps the node from becoming available: it is left `manageable`. Needs API 1.61.
  */
  readonly retired?: boolean | cdktf.IResolvable;
  /**
  * Why the node is retired.
  */
  readonly retiredReason?: string;
  /**
  * Network data for the agent's ramdisk. Needs API 1.66.
  */
  readonly networkData?: { [key: string]: any };
  /**
  * Makes Ironic reboot the machine where it would power it off. Needs API 1.95.
  */
  readonly disablePowerOff?: boolean | cdktf.IResolvable;
  /**
  * Puts the node in maintenance, or keeps it out. Absent: left alone.
  */
  readonly maintenance?: boolean | cdktf.IResolvable;
  /**
  * Why the node is in maintenance.
  */
  readonly maintenanceReason?: string;
  /**
  * `power on`, `power off`, or `soft power off`, which asks the system to shut down and never cuts the power. A deployed node is powered off only when this changes.
  */
  readonly targetPowerState?: 'power on' | 'power off' | 'soft power off';
  /**
  * `enroll`, `manageable` or `available`. Defaults to `available`, or after import to the state found.
  */
  readonly targetState?: 'enroll' | 'manageable' | 'available';
  /**
  * Takes over a machine that is already running, without cleaning or rebooting it.
  */
  readonly adopt?: boolean | cdktf.IResolvable;
  /**
  * Lets a new node boot and erase a machine that is powered on.
  */
  readonly overwrite?: boolean | cdktf.IResolvable;
  /**
  * Lets BIOS and firmware changes, and inspection during adoption, reboot a running machine.
  */
  readonly allowReboot?: boolean | cdktf.IResolvable;
  /**
  * `delete` refuses a deployed node. `detach` forgets it and leaves it running, and is the default for a node that was adopted, or imported while deployed.
  */
  readonly onDestroy?: 'delete' | 'detach';
  /**
  * **Erases all disks** before the node's record is deleted, and keeps the record if that fails. `full` erases all data, and `metadata` only the partition tables and signatures.
  */
  readonly eraseOnDestroy?: 'full' | 'metadata';
  /**
  * bmc block
  */
  readonly bmc?: IronicNodeBmc;
  /**
  * port block
  */
  readonly port?: IronicNodePort[] | cdktf.IResolvable;
  /**
  * raid block
  */
  readonly raid?: IronicNodeRaid;
  /**
  * bios block
  */
  readonly bios?: IronicNodeBios;
  /**
  * firmware block
  */
  readonly firmware?: IronicNodeFirmware[] | cdktf.IResolvable;
  /**
  * drain block
  */
  readonly drain?: IronicNodeDrain;
  /**
  * timeouts block
  */
  readonly timeouts?: IronicNodeTimeouts;
}
export interface IronicNodeEffects {
}

export function ironicNodeEffectsToTerraform(struct?: IronicNodeEffects): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function ironicNodeEffectsToHclTerraform(struct?: IronicNodeEffects): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class IronicNodeEffectsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicNodeEffects | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeEffects | undefined) {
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

export class IronicNodeEffectsList extends cdktf.ComplexList {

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
  public get(index: number): IronicNodeEffectsOutputReference {
    return new IronicNodeEffectsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicNodeRefusal {
}

export function ironicNodeRefusalToTerraform(struct?: IronicNodeRefusal): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function ironicNodeRefusalToHclTerraform(struct?: IronicNodeRefusal): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class IronicNodeRefusalOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): IronicNodeRefusal | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeRefusal | undefined) {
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
export interface IronicNodeBmc {
  /**
  * Such as `redfish-virtualmedia://bmc.example/redfish/v1/Systems/1` or `ipmi://192.0.2.1`.
  */
  readonly address: string;
  /**
  * User name on the BMC.
  */
  readonly username?: string;
  /**
  * Password on the BMC. It is stored in the state.
  */
  readonly password?: string;
  /**
  * The password, kept out of plan and state.
  */
  readonly passwordWo?: string;
  /**
  * Change it to send `password_wo` again.
  */
  readonly passwordWoVersion?: number;
  /**
  * `false` to accept any certificate, or the path of a CA bundle on the conductor.
  */
  readonly verifyCa?: string;
}

export function ironicNodeBmcToTerraform(struct?: IronicNodeBmcOutputReference | IronicNodeBmc): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    address: cdktf.stringToTerraform(struct!.address),
    username: cdktf.stringToTerraform(struct!.username),
    password: cdktf.stringToTerraform(struct!.password),
    password_wo: cdktf.stringToTerraform(struct!.passwordWo),
    password_wo_version: cdktf.numberToTerraform(struct!.passwordWoVersion),
    verify_ca: cdktf.stringToTerraform(struct!.verifyCa),
  }
}

export function ironicNodeBmcToHclTerraform(struct?: IronicNodeBmcOutputReference | IronicNodeBmc): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    address: {
      value: cdktf.stringToHclTerraform(struct!.address),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    username: {
      value: cdktf.stringToHclTerraform(struct!.username),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    password: {
      value: cdktf.stringToHclTerraform(struct!.password),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    password_wo: {
      value: cdktf.stringToHclTerraform(struct!.passwordWo),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    password_wo_version: {
      value: cdktf.numberToHclTerraform(struct!.passwordWoVersion),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    verify_ca: {
      value: cdktf.stringToHclTerraform(struct!.verifyCa),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicNodeBmcOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicNodeBmc | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._address !== undefined) {
      hasAnyValues = true;
      internalValueResult.address = this._address;
    }
    if (this._username !== undefined) {
      hasAnyValues = true;
      internalValueResult.username = this._username;
    }
    if (this._password !== undefined) {
      hasAnyValues = true;
      internalValueResult.password = this._password;
    }
    if (this._passwordWo !== undefined) {
      hasAnyValues = true;
      internalValueResult.passwordWo = this._passwordWo;
    }
    if (this._passwordWoVersion !== undefined) {
      hasAnyValues = true;
      internalValueResult.passwordWoVersion = this._passwordWoVersion;
    }
    if (this._verifyCa !== undefined) {
      hasAnyValues = true;
      internalValueResult.verifyCa = this._verifyCa;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeBmc | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._address = undefined;
      this._username = undefined;
      this._password = undefined;
      this._passwordWo = undefined;
      this._passwordWoVersion = undefined;
      this._verifyCa = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._address = value.address;
      this._username = value.username;
      this._password = value.password;
      this._passwordWo = value.passwordWo;
      this._passwordWoVersion = value.passwordWoVersion;
      this._verifyCa = value.verifyCa;
    }
  }

  private _address?: string;
  public get address() {
    return this.getStringAttribute('address');
  }
  public set address(value: string) {
    this._address = value;
  }
  public get addressInput() {
    return this._address;
  }

  private _username?: string;
  public get username() {
    return this.getStringAttribute('username');
  }
  public set username(value: string) {
    this._username = value;
  }
  public resetUsername() {
    this._username = undefined;
  }
  public get usernameInput() {
    return this._username;
  }

  private _password?: string;
  public get password() {
    return this.getStringAttribute('password');
  }
  public set password(value: string) {
    this._password = value;
  }
  public resetPassword() {
    this._password = undefined;
  }
  public get passwordInput() {
    return this._password;
  }

  private _passwordWo?: string;
  public get passwordWo() {
    return this.getStringAttribute('password_wo');
  }
  public set passwordWo(value: string) {
    this._passwordWo = value;
  }
  public resetPasswordWo() {
    this._passwordWo = undefined;
  }
  public get passwordWoInput() {
    return this._passwordWo;
  }

  private _passwordWoVersion?: number;
  public get passwordWoVersion() {
    return this.getNumberAttribute('password_wo_version');
  }
  public set passwordWoVersion(value: number) {
    this._passwordWoVersion = value;
  }
  public resetPasswordWoVersion() {
    this._passwordWoVersion = undefined;
  }
  public get passwordWoVersionInput() {
    return this._passwordWoVersion;
  }

  private _verifyCa?: string;
  public get verifyCa() {
    return this.getStringAttribute('verify_ca');
  }
  public set verifyCa(value: string) {
    this._verifyCa = value;
  }
  public resetVerifyCa() {
    this._verifyCa = undefined;
  }
  public get verifyCaInput() {
    return this._verifyCa;
  }
}
export interface IronicNodePort {
  /**
  * MAC address, in any usual spelling.
  */
  readonly address: string;
  /**
  * Unique name of the port. Needs API 1.88.
  */
  readonly name?: string;
  /**
  * Whether the node boots from the network through this port. Ironic's default is true.
  */
  readonly pxeEnabled?: boolean | cdktf.IResolvable;
  /**
  * Physical network that the port is cabled to.
  */
  readonly physicalNetwork?: string;
  /**
  * UUID of the port group that it belongs to.
  */
  readonly portGroupUuid?: string;
  /**
  * Whether the port is a smart NIC.
  */
  readonly isSmartNic?: boolean | cdktf.IResolvable;
  /**
  * The switch port: `switch_id`, `port_id` and `switch_info`.
  */
  readonly localLinkConnection?: { [key: string]: string };
  /**
  * Free-form data. Keys that are not named here are left alone.
  */
  readonly extra?: { [key: string]: string };
}

export function ironicNodePortToTerraform(struct?: IronicNodePort | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    address: cdktf.stringToTerraform(struct!.address),
    name: cdktf.stringToTerraform(struct!.name),
    pxe_enabled: cdktf.booleanToTerraform(struct!.pxeEnabled),
    physical_network: cdktf.stringToTerraform(struct!.physicalNetwork),
    port_group_uuid: cdktf.stringToTerraform(struct!.portGroupUuid),
    is_smart_nic: cdktf.booleanToTerraform(struct!.isSmartNic),
    local_link_connection: cdktf.hashMapper(cdktf.stringToTerraform)(struct!.localLinkConnection),
    extra: cdktf.hashMapper(cdktf.stringToTerraform)(struct!.extra),
  }
}

export function ironicNodePortToHclTerraform(struct?: IronicNodePort | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    address: {
      value: cdktf.stringToHclTerraform(struct!.address),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    name: {
      value: cdktf.stringToHclTerraform(struct!.name),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    pxe_enabled: {
      value: cdktf.booleanToHclTerraform(struct!.pxeEnabled),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    physical_network: {
      value: cdktf.stringToHclTerraform(struct!.physicalNetwork),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    port_group_uuid: {
      value: cdktf.stringToHclTerraform(struct!.portGroupUuid),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    is_smart_nic: {
      value: cdktf.booleanToHclTerraform(struct!.isSmartNic),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    local_link_connection: {
      value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(struct!.localLinkConnection),
      isBlock: false,
      type: "map",
      storageClassType: "stringMap",
    },
    extra: {
      value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(struct!.extra),
      isBlock: false,
      type: "map",
      storageClassType: "stringMap",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicNodePortOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): IronicNodePort | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._address !== undefined) {
      hasAnyValues = true;
      internalValueResult.address = this._address;
    }
    if (this._name !== undefined) {
      hasAnyValues = true;
      internalValueResult.name = this._name;
    }
    if (this._pxeEnabled !== undefined) {
      hasAnyValues = true;
      internalValueResult.pxeEnabled = this._pxeEnabled;
    }
    if (this._physicalNetwork !== undefined) {
      hasAnyValues = true;
      internalValueResult.physicalNetwork = this._physicalNetwork;
    }
    if (this._portGroupUuid !== undefined) {
      hasAnyValues = true;
      internalValueResult.portGroupUuid = this._portGroupUuid;
    }
    if (this._isSmartNic !== undefined) {
      hasAnyValues = true;
      internalValueResult.isSmartNic = this._isSmartNic;
    }
    if (this._localLinkConnection !== undefined) {
      hasAnyValues = true;
      internalValueResult.localLinkConnection = this._localLinkConnection;
    }
    if (this._extra !== undefined) {
      hasAnyValues = true;
      internalValueResult.extra = this._extra;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodePort | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._address = undefined;
      this._name = undefined;
      this._pxeEnabled = undefined;
      this._physicalNetwork = undefined;
      this._portGroupUuid = undefined;
      this._isSmartNic = undefined;
      this._localLinkConnection = undefined;
      this._extra = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._address = value.address;
      this._name = value.name;
      this._pxeEnabled = value.pxeEnabled;
      this._physicalNetwork = value.physicalNetwork;
      this._portGroupUuid = value.portGroupUuid;
      this._isSmartNic = value.isSmartNic;
      this._localLinkConnection = value.localLinkConnection;
      this._extra = value.extra;
    }
  }

  private _address?: string;
  public get address() {
    return this.getStringAttribute('address');
  }
  public set address(value: string) {
    this._address = value;
  }
  public get addressInput() {
    return this._address;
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

  private _pxeEnabled?: boolean | cdktf.IResolvable;
  public get pxeEnabled() {
    return this.getBooleanAttribute('pxe_enabled');
  }
  public set pxeEnabled(value: boolean | cdktf.IResolvable) {
    this._pxeEnabled = value;
  }
  public resetPxeEnabled() {
    this._pxeEnabled = undefined;
  }
  public get pxeEnabledInput() {
    return this._pxeEnabled;
  }

  private _physicalNetwork?: string;
  public get physicalNetwork() {
    return this.getStringAttribute('physical_network');
  }
  public set physicalNetwork(value: string) {
    this._physicalNetwork = value;
  }
  public resetPhysicalNetwork() {
    this._physicalNetwork = undefined;
  }
  public get physicalNetworkInput() {
    return this._physicalNetwork;
  }

  private _portGroupUuid?: string;
  public get portGroupUuid() {
    return this.getStringAttribute('port_group_uuid');
  }
  public set portGroupUuid(value: string) {
    this._portGroupUuid = value;
  }
  public resetPortGroupUuid() {
    this._portGroupUuid = undefined;
  }
  public get portGroupUuidInput() {
    return this._portGroupUuid;
  }

  private _isSmartNic?: boolean | cdktf.IResolvable;
  public get isSmartNic() {
    return this.getBooleanAttribute('is_smart_nic');
  }
  public set isSmartNic(value: boolean | cdktf.IResolvable) {
    this._isSmartNic = value;
  }
  public resetIsSmartNic() {
    this._isSmartNic = undefined;
  }
  public get isSmartNicInput() {
    return this._isSmartNic;
  }

  private _localLinkConnection?: { [key: string]: string };
  public get localLinkConnection() {
    return this.getStringMapAttribute('local_link_connection');
  }
  public set localLinkConnection(value: { [key: string]: string }) {
    this._localLinkConnection = value;
  }
  public resetLocalLinkConnection() {
    this._localLinkConnection = undefined;
  }
  public get localLinkConnectionInput() {
    return this._localLinkConnection;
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
}

export class IronicNodePortList extends cdktf.ComplexList {
  public internalValue? : IronicNodePort[] | cdktf.IResolvable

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
  public get(index: number): IronicNodePortOutputReference {
    return new IronicNodePortOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicNodeRaidHardwareVolume {
  /**
  * Name of the volume.
  */
  readonly name?: string;
  /**
  * RAID level: "0", "1", "5", "6", "1+0", "5+0" or "6+0". `10` and `"RAID1"` also work.
  */
  readonly level: '0' | '1' | '2' | '5' | '6' | '1+0' | '5+0' | '6+0' | 'JBOD';
  /**
  * Size in GiB: of a hardware volume itself, or of a software volume's partition on each member. Absent: all the space.
  */
  readonly sizeGb?: number;
  /**
  * Marks the root volume, by default the first. Without root device hints, the system goes to the root volume.
  */
  readonly root?: boolean | cdktf.IResolvable;
  /**
  * ID of the RAID controller.
  */
  readonly controller?: string;
  /**
  * IDs of the member disks. Needs `controller`. Absent: the provider chooses, and the plan says which.
  */
  readonly physicalDisks?: string[];
  /**
  * How many disks to use. Absent: the fewest that hold the volume.
  */
  readonly numberOfPhysicalDisks?: number;
  /**
  * `hdd` or `ssd`.
  */
  readonly diskType?: 'hdd' | 'ssd';
  /**
  * `sata`, `sas` or `scsi`.
  */
  readonly interfaceType?: 'sata' | 'sas' | 'scsi';
  /**
  * Lets other volumes use the same disks.
  */
  readonly sharePhysicalDisks?: boolean | cdktf.IResolvable;
}

export function ironicNodeRaidHardwareVolumeToTerraform(struct?: IronicNodeRaidHardwareVolume | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    level: cdktf.stringToTerraform(struct!.level),
    size_gb: cdktf.numberToTerraform(struct!.sizeGb),
    root: cdktf.booleanToTerraform(struct!.root),
    controller: cdktf.stringToTerraform(struct!.controller),
    physical_disks: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.physicalDisks),
    number_of_physical_disks: cdktf.numberToTerraform(struct!.numberOfPhysicalDisks),
    disk_type: cdktf.stringToTerraform(struct!.diskType),
    interface_type: cdktf.stringToTerraform(struct!.interfaceType),
    share_physical_disks: cdktf.booleanToTerraform(struct!.sharePhysicalDisks),
  }
}

export function ironicNodeRaidHardwareVolumeToHclTerraform(struct?: IronicNodeRaidHardwareVolume | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    name: {
      value: cdktf.stringToHclTerraform(struct!.name),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    level: {
      value: cdktf.stringToHclTerraform(struct!.level),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    size_gb: {
      value: cdktf.numberToHclTerraform(struct!.sizeGb),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    root: {
      value: cdktf.booleanToHclTerraform(struct!.root),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    controller: {
      value: cdktf.stringToHclTerraform(struct!.controller),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    physical_disks: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.physicalDisks),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
    number_of_physical_disks: {
      value: cdktf.numberToHclTerraform(struct!.numberOfPhysicalDisks),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    disk_type: {
      value: cdktf.stringToHclTerraform(struct!.diskType),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    interface_type: {
      value: cdktf.stringToHclTerraform(struct!.interfaceType),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    share_physical_disks: {
      value: cdktf.booleanToHclTerraform(struct!.sharePhysicalDisks),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicNodeRaidHardwareVolumeOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): IronicNodeRaidHardwareVolume | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._name !== undefined) {
      hasAnyValues = true;
      internalValueResult.name = this._name;
    }
    if (this._level !== undefined) {
      hasAnyValues = true;
      internalValueResult.level = this._level;
    }
    if (this._sizeGb !== undefined) {
      hasAnyValues = true;
      internalValueResult.sizeGb = this._sizeGb;
    }
    if (this._root !== undefined) {
      hasAnyValues = true;
      internalValueResult.root = this._root;
    }
    if (this._controller !== undefined) {
      hasAnyValues = true;
      internalValueResult.controller = this._controller;
    }
    if (this._physicalDisks !== undefined) {
      hasAnyValues = true;
      internalValueResult.physicalDisks = this._physicalDisks;
    }
    if (this._numberOfPhysicalDisks !== undefined) {
      hasAnyValues = true;
      internalValueResult.numberOfPhysicalDisks = this._numberOfPhysicalDisks;
    }
    if (this._diskType !== undefined) {
      hasAnyValues = true;
      internalValueResult.diskType = this._diskType;
    }
    if (this._interfaceType !== undefined) {
      hasAnyValues = true;
      internalValueResult.interfaceType = this._interfaceType;
    }
    if (this._sharePhysicalDisks !== undefined) {
      hasAnyValues = true;
      internalValueResult.sharePhysicalDisks = this._sharePhysicalDisks;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeRaidHardwareVolume | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._name = undefined;
      this._level = undefined;
      this._sizeGb = undefined;
      this._root = undefined;
      this._controller = undefined;
      this._physicalDisks = undefined;
      this._numberOfPhysicalDisks = undefined;
      this._diskType = undefined;
      this._interfaceType = undefined;
      this._sharePhysicalDisks = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._name = value.name;
      this._level = value.level;
      this._sizeGb = value.sizeGb;
      this._root = value.root;
      this._controller = value.controller;
      this._physicalDisks = value.physicalDisks;
      this._numberOfPhysicalDisks = value.numberOfPhysicalDisks;
      this._diskType = value.diskType;
      this._interfaceType = value.interfaceType;
      this._sharePhysicalDisks = value.sharePhysicalDisks;
    }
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

  private _level?: string;
  public get level(): string {
    return this.getStringAttribute('level');
  }
  public set level(value: '0' | '1' | '2' | '5' | '6' | '1+0' | '5+0' | '6+0' | 'JBOD') {
    this._level = value;
  }
  public get levelInput() {
    return this._level;
  }

  private _sizeGb?: number;
  public get sizeGb() {
    return this.getNumberAttribute('size_gb');
  }
  public set sizeGb(value: number) {
    this._sizeGb = value;
  }
  public resetSizeGb() {
    this._sizeGb = undefined;
  }
  public get sizeGbInput() {
    return this._sizeGb;
  }

  private _root?: boolean | cdktf.IResolvable;
  public get root() {
    return this.getBooleanAttribute('root');
  }
  public set root(value: boolean | cdktf.IResolvable) {
    this._root = value;
  }
  public resetRoot() {
    this._root = undefined;
  }
  public get rootInput() {
    return this._root;
  }

  private _controller?: string;
  public get controller() {
    return this.getStringAttribute('controller');
  }
  public set controller(value: string) {
    this._controller = value;
  }
  public resetController() {
    this._controller = undefined;
  }
  public get controllerInput() {
    return this._controller;
  }

  private _physicalDisks?: string[];
  public get physicalDisks() {
    return this.getListAttribute('physical_disks');
  }
  public set physicalDisks(value: string[]) {
    this._physicalDisks = value;
  }
  public resetPhysicalDisks() {
    this._physicalDisks = undefined;
  }
  public get physicalDisksInput() {
    return this._physicalDisks;
  }

  private _numberOfPhysicalDisks?: number;
  public get numberOfPhysicalDisks() {
    return this.getNumberAttribute('number_of_physical_disks');
  }
  public set numberOfPhysicalDisks(value: number) {
    this._numberOfPhysicalDisks = value;
  }
  public resetNumberOfPhysicalDisks() {
    this._numberOfPhysicalDisks = undefined;
  }
  public get numberOfPhysicalDisksInput() {
    return this._numberOfPhysicalDisks;
  }

  private _diskType?: string;
  public get diskType(): string {
    return this.getStringAttribute('disk_type');
  }
  public set diskType(value: 'hdd' | 'ssd') {
    this._diskType = value;
  }
  public resetDiskType() {
    this._diskType = undefined;
  }
  public get diskTypeInput() {
    return this._diskType;
  }

  private _interfaceType?: string;
  public get interfaceType(): string {
    return this.getStringAttribute('interface_type');
  }
  public set interfaceType(value: 'sata' | 'sas' | 'scsi') {
    this._interfaceType = value;
  }
  public resetInterfaceType() {
    this._interfaceType = undefined;
  }
  public get interfaceTypeInput() {
    return this._interfaceType;
  }

  private _sharePhysicalDisks?: boolean | cdktf.IResolvable;
  public get sharePhysicalDisks() {
    return this.getBooleanAttribute('share_physical_disks');
  }
  public set sharePhysicalDisks(value: boolean | cdktf.IResolvable) {
    this._sharePhysicalDisks = value;
  }
  public resetSharePhysicalDisks() {
    this._sharePhysicalDisks = undefined;
  }
  public get sharePhysicalDisksInput() {
    return this._sharePhysicalDisks;
  }
}

export class IronicNodeRaidHardwareVolumeList extends cdktf.ComplexList {
  public internalValue? : IronicNodeRaidHardwareVolume[] | cdktf.IResolvable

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
  public get(index: number): IronicNodeRaidHardwareVolumeOutputReference {
    return new IronicNodeRaidHardwareVolumeOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicNodeRaidSoftwareVolume {
  /**
  * Name of the volume.
  */
  readonly name?: string;
  /**
  * RAID level: "0", "1", "5", "6", "1+0", "5+0" or "6+0". `10` and `"RAID1"` also work.
  */
  readonly level: '0' | '1' | '2' | '5' | '6' | '1+0' | '5+0' | '6+0' | 'JBOD';
  /**
  * Size in GiB: of a hardware volume itself, or of a software volume's partition on each member. Absent: all the space.
  */
  readonly sizeGb?: number;
  /**
  * Marks the root volume, by default the first. Without root device hints, the system goes to the root volume.
  */
  readonly root?: boolean | cdktf.IResolvable;
  /**
  * Device hints for each member. Absent: every disk.
  */
  readonly physicalDisks?: { [key: string]: string }[] | cdktf.IResolvable;
}

export function ironicNodeRaidSoftwareVolumeToTerraform(struct?: IronicNodeRaidSoftwareVolume | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    level: cdktf.stringToTerraform(struct!.level),
    size_gb: cdktf.numberToTerraform(struct!.sizeGb),
    root: cdktf.booleanToTerraform(struct!.root),
    physical_disks: cdktf.listMapper(cdktf.hashMapper(cdktf.stringToTerraform), false)(struct!.physicalDisks),
  }
}

export function ironicNodeRaidSoftwareVolumeToHclTerraform(struct?: IronicNodeRaidSoftwareVolume | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    name: {
      value: cdktf.stringToHclTerraform(struct!.name),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    level: {
      value: cdktf.stringToHclTerraform(struct!.level),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    size_gb: {
      value: cdktf.numberToHclTerraform(struct!.sizeGb),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    root: {
      value: cdktf.booleanToHclTerraform(struct!.root),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    physical_disks: {
      value: cdktf.listMapperHcl(cdktf.hashMapperHcl(cdktf.stringToHclTerraform), false)(struct!.physicalDisks),
      isBlock: false,
      type: "list",
      storageClassType: "stringMapList",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicNodeRaidSoftwareVolumeOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): IronicNodeRaidSoftwareVolume | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._name !== undefined) {
      hasAnyValues = true;
      internalValueResult.name = this._name;
    }
    if (this._level !== undefined) {
      hasAnyValues = true;
      internalValueResult.level = this._level;
    }
    if (this._sizeGb !== undefined) {
      hasAnyValues = true;
      internalValueResult.sizeGb = this._sizeGb;
    }
    if (this._root !== undefined) {
      hasAnyValues = true;
      internalValueResult.root = this._root;
    }
    if (this._physicalDisks !== undefined) {
      hasAnyValues = true;
      internalValueResult.physicalDisks = this._physicalDisks;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeRaidSoftwareVolume | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._name = undefined;
      this._level = undefined;
      this._sizeGb = undefined;
      this._root = undefined;
      this._physicalDisks = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._name = value.name;
      this._level = value.level;
      this._sizeGb = value.sizeGb;
      this._root = value.root;
      this._physicalDisks = value.physicalDisks;
    }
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

  private _level?: string;
  public get level(): string {
    return this.getStringAttribute('level');
  }
  public set level(value: '0' | '1' | '2' | '5' | '6' | '1+0' | '5+0' | '6+0' | 'JBOD') {
    this._level = value;
  }
  public get levelInput() {
    return this._level;
  }

  private _sizeGb?: number;
  public get sizeGb() {
    return this.getNumberAttribute('size_gb');
  }
  public set sizeGb(value: number) {
    this._sizeGb = value;
  }
  public resetSizeGb() {
    this._sizeGb = undefined;
  }
  public get sizeGbInput() {
    return this._sizeGb;
  }

  private _root?: boolean | cdktf.IResolvable;
  public get root() {
    return this.getBooleanAttribute('root');
  }
  public set root(value: boolean | cdktf.IResolvable) {
    this._root = value;
  }
  public resetRoot() {
    this._root = undefined;
  }
  public get rootInput() {
    return this._root;
  }

  private _physicalDisks?: { [key: string]: string }[] | cdktf.IResolvable;
  public get physicalDisks() {
    return this.interpolationForAttribute('physical_disks');
  }
  public set physicalDisks(value: { [key: string]: string }[] | cdktf.IResolvable) {
    this._physicalDisks = value;
  }
  public resetPhysicalDisks() {
    this._physicalDisks = undefined;
  }
  public get physicalDisksInput() {
    return this._physicalDisks;
  }
}

export class IronicNodeRaidSoftwareVolumeList extends cdktf.ComplexList {
  public internalValue? : IronicNodeRaidSoftwareVolume[] | cdktf.IResolvable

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
  public get(index: number): IronicNodeRaidSoftwareVolumeOutputReference {
    return new IronicNodeRaidSoftwareVolumeOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicNodeRaid {
  /**
  * Deletes all volumes, and creates none.
  */
  readonly clear?: boolean | cdktf.IResolvable;
  /**
  * hardware_volume block
  */
  readonly hardwareVolume?: IronicNodeRaidHardwareVolume[] | cdktf.IResolvable;
  /**
  * software_volume block
  */
  readonly softwareVolume?: IronicNodeRaidSoftwareVolume[] | cdktf.IResolvable;
}

export function ironicNodeRaidToTerraform(struct?: IronicNodeRaidOutputReference | IronicNodeRaid): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    clear: cdktf.booleanToTerraform(struct!.clear),
    hardware_volume: cdktf.listMapper(ironicNodeRaidHardwareVolumeToTerraform, true)(struct!.hardwareVolume),
    software_volume: cdktf.listMapper(ironicNodeRaidSoftwareVolumeToTerraform, true)(struct!.softwareVolume),
  }
}

export function ironicNodeRaidToHclTerraform(struct?: IronicNodeRaidOutputReference | IronicNodeRaid): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    clear: {
      value: cdktf.booleanToHclTerraform(struct!.clear),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    hardware_volume: {
      value: cdktf.listMapperHcl(ironicNodeRaidHardwareVolumeToHclTerraform, true)(struct!.hardwareVolume),
      isBlock: true,
      type: "list",
      storageClassType: "IronicNodeRaidHardwareVolumeList",
    },
    software_volume: {
      value: cdktf.listMapperHcl(ironicNodeRaidSoftwareVolumeToHclTerraform, true)(struct!.softwareVolume),
      isBlock: true,
      type: "list",
      storageClassType: "IronicNodeRaidSoftwareVolumeList",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicNodeRaidOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicNodeRaid | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._clear !== undefined) {
      hasAnyValues = true;
      internalValueResult.clear = this._clear;
    }
    if (this._hardwareVolume?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.hardwareVolume = this._hardwareVolume?.internalValue;
    }
    if (this._softwareVolume?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.softwareVolume = this._softwareVolume?.internalValue;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeRaid | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._clear = undefined;
      this._hardwareVolume.internalValue = undefined;
      this._softwareVolume.internalValue = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._clear = value.clear;
      this._hardwareVolume.internalValue = value.hardwareVolume;
      this._softwareVolume.internalValue = value.softwareVolume;
    }
  }

  private _clear?: boolean | cdktf.IResolvable;
  public get clear() {
    return this.getBooleanAttribute('clear');
  }
  public set clear(value: boolean | cdktf.IResolvable) {
    this._clear = value;
  }
  public resetClear() {
    this._clear = undefined;
  }
  public get clearInput() {
    return this._clear;
  }

  private _hardwareVolume = new IronicNodeRaidHardwareVolumeList(this, "hardware_volume", false);
  public get hardwareVolume() {
    return this._hardwareVolume;
  }
  public putHardwareVolume(value: IronicNodeRaidHardwareVolume[] | cdktf.IResolvable) {
    this._hardwareVolume.internalValue = value;
  }
  public resetHardwareVolume() {
    this._hardwareVolume.internalValue = undefined;
  }
  public get hardwareVolumeInput() {
    return this._hardwareVolume.internalValue;
  }

  private _softwareVolume = new IronicNodeRaidSoftwareVolumeList(this, "software_volume", false);
  public get softwareVolume() {
    return this._softwareVolume;
  }
  public putSoftwareVolume(value: IronicNodeRaidSoftwareVolume[] | cdktf.IResolvable) {
    this._softwareVolume.internalValue = value;
  }
  public resetSoftwareVolume() {
    this._softwareVolume.internalValue = undefined;
  }
  public get softwareVolumeInput() {
    return this._softwareVolume.internalValue;
  }
}
export interface IronicNodeBios {
  /**
  * CPU virtualization, under whichever name this node lists it.
  */
  readonly virtualization?: boolean | cdktf.IResolvable;
  /**
  * Simultaneous multithreading, under whichever name this node lists it.
  */
  readonly smt?: boolean | cdktf.IResolvable;
  /**
  * SR-IOV, under whichever name this node lists it.
  */
  readonly sriov?: boolean | cdktf.IResolvable;
  /**
  * Settings under the vendor's names. Others are left alone.
  */
  readonly settings?: { [key: string]: string };
  /**
  * `string`, `integer` or `boolean` for some of `settings`. Where the node lists no type, it is otherwise guessed.
  */
  readonly types?: { [key: string]: string };
}

export function ironicNodeBiosToTerraform(struct?: IronicNodeBiosOutputReference | IronicNodeBios): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    virtualization: cdktf.booleanToTerraform(struct!.virtualization),
    smt: cdktf.booleanToTerraform(struct!.smt),
    sriov: cdktf.booleanToTerraform(struct!.sriov),
    settings: cdktf.hashMapper(cdktf.stringToTerraform)(struct!.settings),
    types: cdktf.hashMapper(cdktf.stringToTerraform)(struct!.types),
  }
}

export function ironicNodeBiosToHclTerraform(struct?: IronicNodeBiosOutputReference | IronicNodeBios): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    virtualization: {
      value: cdktf.booleanToHclTerraform(struct!.virtualization),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    smt: {
      value: cdktf.booleanToHclTerraform(struct!.smt),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    sriov: {
      value: cdktf.booleanToHclTerraform(struct!.sriov),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    settings: {
      value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(struct!.settings),
      isBlock: false,
      type: "map",
      storageClassType: "stringMap",
    },
    types: {
      value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(struct!.types),
      isBlock: false,
      type: "map",
      storageClassType: "stringMap",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicNodeBiosOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicNodeBios | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._virtualization !== undefined) {
      hasAnyValues = true;
      internalValueResult.virtualization = this._virtualization;
    }
    if (this._smt !== undefined) {
      hasAnyValues = true;
      internalValueResult.smt = this._smt;
    }
    if (this._sriov !== undefined) {
      hasAnyValues = true;
      internalValueResult.sriov = this._sriov;
    }
    if (this._settings !== undefined) {
      hasAnyValues = true;
      internalValueResult.settings = this._settings;
    }
    if (this._types !== undefined) {
      hasAnyValues = true;
      internalValueResult.types = this._types;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeBios | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._virtualization = undefined;
      this._smt = undefined;
      this._sriov = undefined;
      this._settings = undefined;
      this._types = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._virtualization = value.virtualization;
      this._smt = value.smt;
      this._sriov = value.sriov;
      this._settings = value.settings;
      this._types = value.types;
    }
  }

  private _virtualization?: boolean | cdktf.IResolvable;
  public get virtualization() {
    return this.getBooleanAttribute('virtualization');
  }
  public set virtualization(value: boolean | cdktf.IResolvable) {
    this._virtualization = value;
  }
  public resetVirtualization() {
    this._virtualization = undefined;
  }
  public get virtualizationInput() {
    return this._virtualization;
  }

  private _smt?: boolean | cdktf.IResolvable;
  public get smt() {
    return this.getBooleanAttribute('smt');
  }
  public set smt(value: boolean | cdktf.IResolvable) {
    this._smt = value;
  }
  public resetSmt() {
    this._smt = undefined;
  }
  public get smtInput() {
    return this._smt;
  }

  private _sriov?: boolean | cdktf.IResolvable;
  public get sriov() {
    return this.getBooleanAttribute('sriov');
  }
  public set sriov(value: boolean | cdktf.IResolvable) {
    this._sriov = value;
  }
  public resetSriov() {
    this._sriov = undefined;
  }
  public get sriovInput() {
    return this._sriov;
  }

  private _settings?: { [key: string]: string };
  public get settings() {
    return this.getStringMapAttribute('settings');
  }
  public set settings(value: { [key: string]: string }) {
    this._settings = value;
  }
  public resetSettings() {
    this._settings = undefined;
  }
  public get settingsInput() {
    return this._settings;
  }

  private _types?: { [key: string]: string };
  public get types() {
    return this.getStringMapAttribute('types');
  }
  public set types(value: { [key: string]: string }) {
    this._types = value;
  }
  public resetTypes() {
    this._types = undefined;
  }
  public get typesInput() {
    return this._types;
  }
}
export interface IronicNodeFirmware {
  /**
  * `bios`, `bmc`, or `nic:` and Ironic's name for the card, which is its serial number or its ID.
  */
  readonly component: string;
  /**
  * Where the image is.
  */
  readonly url: string;
  /**
  * The image's version. It is not written if that runs already, and is read back afterwards.
  */
  readonly version?: string;
}

export function ironicNodeFirmwareToTerraform(struct?: IronicNodeFirmware | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    component: cdktf.stringToTerraform(struct!.component),
    url: cdktf.stringToTerraform(struct!.url),
    version: cdktf.stringToTerraform(struct!.version),
  }
}

export function ironicNodeFirmwareToHclTerraform(struct?: IronicNodeFirmware | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    component: {
      value: cdktf.stringToHclTerraform(struct!.component),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    url: {
      value: cdktf.stringToHclTerraform(struct!.url),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    version: {
      value: cdktf.stringToHclTerraform(struct!.version),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicNodeFirmwareOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;
  private resolvableValue?: cdktf.IResolvable;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  * @param complexObjectIndex the index of this item in the list
  * @param complexObjectIsFromSet whether the list is wrapping a set (will add tolist() to be able to access an item via an index)
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string, complexObjectIndex: number, complexObjectIsFromSet: boolean) {
    super(terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex);
  }

  public get internalValue(): IronicNodeFirmware | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._component !== undefined) {
      hasAnyValues = true;
      internalValueResult.component = this._component;
    }
    if (this._url !== undefined) {
      hasAnyValues = true;
      internalValueResult.url = this._url;
    }
    if (this._version !== undefined) {
      hasAnyValues = true;
      internalValueResult.version = this._version;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeFirmware | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._component = undefined;
      this._url = undefined;
      this._version = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._component = value.component;
      this._url = value.url;
      this._version = value.version;
    }
  }

  private _component?: string;
  public get component() {
    return this.getStringAttribute('component');
  }
  public set component(value: string) {
    this._component = value;
  }
  public get componentInput() {
    return this._component;
  }

  private _url?: string;
  public get url() {
    return this.getStringAttribute('url');
  }
  public set url(value: string) {
    this._url = value;
  }
  public get urlInput() {
    return this._url;
  }

  private _version?: string;
  public get version() {
    return this.getStringAttribute('version');
  }
  public set version(value: string) {
    this._version = value;
  }
  public resetVersion() {
    this._version = undefined;
  }
  public get versionInput() {
    return this._version;
  }
}

export class IronicNodeFirmwareList extends cdktf.ComplexList {
  public internalValue? : IronicNodeFirmware[] | cdktf.IResolvable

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
  public get(index: number): IronicNodeFirmwareOutputReference {
    return new IronicNodeFirmwareOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicNodeDrain {
  /**
  * Program and arguments, run without a shell before the system is stopped. If it fails, the system stays. It gets `IRONIC_NODE_NAME`, `IRONIC_HOSTNAME` and `IRONIC_ADDRESS`.
  */
  readonly command: string[];
  /**
  * The same, run once the system is ready again.
  */
  readonly resume?: string[];
  /**
  * How long each may take, such as "45m". Twenty minutes by default.
  */
  readonly timeout?: string;
}

export function ironicNodeDrainToTerraform(struct?: IronicNodeDrainOutputReference | IronicNodeDrain): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    command: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.command),
    resume: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.resume),
    timeout: cdktf.stringToTerraform(struct!.timeout),
  }
}

export function ironicNodeDrainToHclTerraform(struct?: IronicNodeDrainOutputReference | IronicNodeDrain): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    command: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.command),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
    resume: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.resume),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
    timeout: {
      value: cdktf.stringToHclTerraform(struct!.timeout),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicNodeDrainOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicNodeDrain | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._command !== undefined) {
      hasAnyValues = true;
      internalValueResult.command = this._command;
    }
    if (this._resume !== undefined) {
      hasAnyValues = true;
      internalValueResult.resume = this._resume;
    }
    if (this._timeout !== undefined) {
      hasAnyValues = true;
      internalValueResult.timeout = this._timeout;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicNodeDrain | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._command = undefined;
      this._resume = undefined;
      this._timeout = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._command = value.command;
      this._resume = value.resume;
      this._timeout = value.timeout;
    }
  }

  private _command?: string[];
  public get command() {
    return this.getListAttribute('command');
  }
  public set command(value: string[]) {
    this._command = value;
  }
  public get commandInput() {
    return this._command;
  }

  private _resume?: string[];
  public get resume() {
    return this.getListAttribute('resume');
  }
  public set resume(value: string[]) {
    this._resume = value;
  }
  public resetResume() {
    this._resume = undefined;
  }
  public get resumeInput() {
    return this._resume;
  }

  private _timeout?: string;
  public get timeout() {
    return this.getStringAttribute('timeout');
  }
  public set timeout(value: string) {
    this._timeout = value;
  }
  public resetTimeout() {
    this._timeout = undefined;
  }
  public get timeoutInput() {
    return this._timeout;
  }
}
export interface IronicNodeTimeouts {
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

export function ironicNodeTimeoutsToTerraform(struct?: IronicNodeTimeoutsOutputReference | IronicNodeTimeouts): any {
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

export function ironicNodeTimeoutsToHclTerraform(struct?: IronicNodeTimeoutsOutputReference | IronicNodeTimeouts): any {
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

export class IronicNodeTimeoutsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicNodeTimeouts | undefined {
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

  public set internalValue(value: IronicNodeTimeouts | undefined) {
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
* Represents a `ironic_node`
*/
export class IronicNode extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_node";

  /**
  * Generates CDKTF code for importing a IronicNode resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicNode to import
  * @param importFromId The id of the existing IronicNode that should be imported.
  * @param provider? Optional instance of the provider where the IronicNode to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_node", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_node` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicNodeConfig
  */
  public constructor(scope: Construct, id: string, config: IronicNodeConfig) {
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
    this._name = config.name;
    this._serial = config.serial;
    this._driver = config.driver;
    this._driverInfo = config.driverInfo;
    this._driverSecrets = config.driverSecrets;
    this._driverSecretsWo = config.driverSecretsWo;
    this._driverSecretsWoVersion = config.driverSecretsWoVersion;
    this._biosInterface = config.biosInterface;
    this._bootInterface = config.bootInterface;
    this._consoleInterface = config.consoleInterface;
    this._deployInterface = config.deployInterface;
    this._firmwareInterface = config.firmwareInterface;
    this._inspectInterface = config.inspectInterface;
    this._managementInterface = config.managementInterface;
    this._networkInterface = config.networkInterface;
    this._powerInterface = config.powerInterface;
    this._raidInterface = config.raidInterface;
    this._rescueInterface = config.rescueInterface;
    this._storageInterface = config.storageInterface;
    this._vendorInterface = config.vendorInterface;
    this._inspect = config.inspect;
    this._fastTrack = config.fastTrack;
    this._bootMode = config.bootMode;
    this._secureBoot = config.secureBoot;
    this._rootDevice = config.rootDevice;
    this._resourceClass = config.resourceClass;
    this._traits = config.traits;
    this._properties = config.properties;
    this._extra = config.extra;
    this._description = config.description;
    this._owner = config.owner;
    this._lessee = config.lessee;
    this._conductorGroup = config.conductorGroup;
    this._shard = config.shard;
    this._automatedClean = config.automatedClean;
    this._retired = config.retired;
    this._retiredReason = config.retiredReason;
    this._networkData = config.networkData;
    this._disablePowerOff = config.disablePowerOff;
    this._maintenance = config.maintenance;
    this._maintenanceReason = config.maintenanceReason;
    this._targetPowerState = config.targetPowerState;
    this._targetState = config.targetState;
    this._adopt = config.adopt;
    this._overwrite = config.overwrite;
    this._allowReboot = config.allowReboot;
    this._onDestroy = config.onDestroy;
    this._eraseOnDestroy = config.eraseOnDestroy;
    this._bmc.internalValue = config.bmc;
    this._port.internalValue = config.port;
    this._raid.internalValue = config.raid;
    this._bios.internalValue = config.bios;
    this._firmware.internalValue = config.firmware;
    this._drain.internalValue = config.drain;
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
  public get nameInput() {
    return this._name;
  }

  private _serial?: string;
  public get serial() {
    return this.getStringAttribute('serial');
  }
  public set serial(value: string) {
    this._serial = value;
  }
  public resetSerial() {
    this._serial = undefined;
  }
  public get serialInput() {
    return this._serial;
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

  private _driverInfo?: { [key: string]: any };
  public get driverInfo() {
    return this.getAnyMapAttribute('driver_info');
  }
  public set driverInfo(value: { [key: string]: any }) {
    this._driverInfo = value;
  }
  public resetDriverInfo() {
    this._driverInfo = undefined;
  }
  public get driverInfoInput() {
    return this._driverInfo;
  }

  private _driverSecrets?: { [key: string]: string };
  public get driverSecrets() {
    return this.getStringMapAttribute('driver_secrets');
  }
  public set driverSecrets(value: { [key: string]: string }) {
    this._driverSecrets = value;
  }
  public resetDriverSecrets() {
    this._driverSecrets = undefined;
  }
  public get driverSecretsInput() {
    return this._driverSecrets;
  }

  private _driverSecretsWo?: { [key: string]: string };
  public get driverSecretsWo() {
    return this.getStringMapAttribute('driver_secrets_wo');
  }
  public set driverSecretsWo(value: { [key: string]: string }) {
    this._driverSecretsWo = value;
  }
  public resetDriverSecretsWo() {
    this._driverSecretsWo = undefined;
  }
  public get driverSecretsWoInput() {
    return this._driverSecretsWo;
  }

  private _driverSecretsWoVersion?: number;
  public get driverSecretsWoVersion() {
    return this.getNumberAttribute('driver_secrets_wo_version');
  }
  public set driverSecretsWoVersion(value: number) {
    this._driverSecretsWoVersion = value;
  }
  public resetDriverSecretsWoVersion() {
    this._driverSecretsWoVersion = undefined;
  }
  public get driverSecretsWoVersionInput() {
    return this._driverSecretsWoVersion;
  }

  private _biosInterface?: string;
  public get biosInterface() {
    return this.getStringAttribute('bios_interface');
  }
  public set biosInterface(value: string) {
    this._biosInterface = value;
  }
  public resetBiosInterface() {
    this._biosInterface = undefined;
  }
  public get biosInterfaceInput() {
    return this._biosInterface;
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

  private _firmwareInterface?: string;
  public get firmwareInterface() {
    return this.getStringAttribute('firmware_interface');
  }
  public set firmwareInterface(value: string) {
    this._firmwareInterface = value;
  }
  public resetFirmwareInterface() {
    this._firmwareInterface = undefined;
  }
  public get firmwareInterfaceInput() {
    return this._firmwareInterface;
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

  private _fastTrack?: boolean | cdktf.IResolvable;
  public get fastTrack() {
    return this.getBooleanAttribute('fast_track');
  }
  public set fastTrack(value: boolean | cdktf.IResolvable) {
    this._fastTrack = value;
  }
  public resetFastTrack() {
    this._fastTrack = undefined;
  }
  public get fastTrackInput() {
    return this._fastTrack;
  }

  private _bootMode?: string;
  public get bootMode(): string {
    return this.getStringAttribute('boot_mode');
  }
  public set bootMode(value: 'uefi' | 'bios') {
    this._bootMode = value;
  }
  public resetBootMode() {
    this._bootMode = undefined;
  }
  public get bootModeInput() {
    return this._bootMode;
  }

  private _secureBoot?: boolean | cdktf.IResolvable;
  public get secureBoot() {
    return this.getBooleanAttribute('secure_boot');
  }
  public set secureBoot(value: boolean | cdktf.IResolvable) {
    this._secureBoot = value;
  }
  public resetSecureBoot() {
    this._secureBoot = undefined;
  }
  public get secureBootInput() {
    return this._secureBoot;
  }

  private _rootDevice?: { [key: string]: any };
  public get rootDevice() {
    return this.getAnyMapAttribute('root_device');
  }
  public set rootDevice(value: { [key: string]: any }) {
    this._rootDevice = value;
  }
  public resetRootDevice() {
    this._rootDevice = undefined;
  }
  public get rootDeviceInput() {
    return this._rootDevice;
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

  private _properties?: { [key: string]: any };
  public get properties() {
    return this.getAnyMapAttribute('properties');
  }
  public set properties(value: { [key: string]: any }) {
    this._properties = value;
  }
  public resetProperties() {
    this._properties = undefined;
  }
  public get propertiesInput() {
    return this._properties;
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

  private _description?: string;
  public get description() {
    return this.getStringAttribute('description');
  }
  public set description(value: string) {
    this._description = value;
  }
  public resetDescription() {
    this._description = undefined;
  }
  public get descriptionInput() {
    return this._description;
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

  private _automatedClean?: boolean | cdktf.IResolvable;
  public get automatedClean() {
    return this.getBooleanAttribute('automated_clean');
  }
  public set automatedClean(value: boolean | cdktf.IResolvable) {
    this._automatedClean = value;
  }
  public resetAutomatedClean() {
    this._automatedClean = undefined;
  }
  public get automatedCleanInput() {
    return this._automatedClean;
  }

  private _retired?: boolean | cdktf.IResolvable;
  public get retired() {
    return this.getBooleanAttribute('retired');
  }
  public set retired(value: boolean | cdktf.IResolvable) {
    this._retired = value;
  }
  public resetRetired() {
    this._retired = undefined;
  }
  public get retiredInput() {
    return this._retired;
  }

  private _retiredReason?: string;
  public get retiredReason() {
    return this.getStringAttribute('retired_reason');
  }
  public set retiredReason(value: string) {
    this._retiredReason = value;
  }
  public resetRetiredReason() {
    this._retiredReason = undefined;
  }
  public get retiredReasonInput() {
    return this._retiredReason;
  }

  private _networkData?: { [key: string]: any };
  public get networkData() {
    return this.getAnyMapAttribute('network_data');
  }
  public set networkData(value: { [key: string]: any }) {
    this._networkData = value;
  }
  public resetNetworkData() {
    this._networkData = undefined;
  }
  public get networkDataInput() {
    return this._networkData;
  }

  private _disablePowerOff?: boolean | cdktf.IResolvable;
  public get disablePowerOff() {
    return this.getBooleanAttribute('disable_power_off');
  }
  public set disablePowerOff(value: boolean | cdktf.IResolvable) {
    this._disablePowerOff = value;
  }
  public resetDisablePowerOff() {
    this._disablePowerOff = undefined;
  }
  public get disablePowerOffInput() {
    return this._disablePowerOff;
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

  private _maintenanceReason?: string;
  public get maintenanceReason() {
    return this.getStringAttribute('maintenance_reason');
  }
  public set maintenanceReason(value: string) {
    this._maintenanceReason = value;
  }
  public resetMaintenanceReason() {
    this._maintenanceReason = undefined;
  }
  public get maintenanceReasonInput() {
    return this._maintenanceReason;
  }

  private _targetPowerState?: string;
  public get targetPowerState(): string {
    return this.getStringAttribute('target_power_state');
  }
  public set targetPowerState(value: 'power on' | 'power off' | 'soft power off') {
    this._targetPowerState = value;
  }
  public resetTargetPowerState() {
    this._targetPowerState = undefined;
  }
  public get targetPowerStateInput() {
    return this._targetPowerState;
  }

  private _targetState?: string;
  public get targetState(): string {
    return this.getStringAttribute('target_state');
  }
  public set targetState(value: 'enroll' | 'manageable' | 'available') {
    this._targetState = value;
  }
  public resetTargetState() {
    this._targetState = undefined;
  }
  public get targetStateInput() {
    return this._targetState;
  }

  private _adopt?: boolean | cdktf.IResolvable;
  public get adopt() {
    return this.getBooleanAttribute('adopt');
  }
  public set adopt(value: boolean | cdktf.IResolvable) {
    this._adopt = value;
  }
  public resetAdopt() {
    this._adopt = undefined;
  }
  public get adoptInput() {
    return this._adopt;
  }

  private _overwrite?: boolean | cdktf.IResolvable;
  public get overwrite() {
    return this.getBooleanAttribute('overwrite');
  }
  public set overwrite(value: boolean | cdktf.IResolvable) {
    this._overwrite = value;
  }
  public resetOverwrite() {
    this._overwrite = undefined;
  }
  public get overwriteInput() {
    return this._overwrite;
  }

  private _allowReboot?: boolean | cdktf.IResolvable;
  public get allowReboot() {
    return this.getBooleanAttribute('allow_reboot');
  }
  public set allowReboot(value: boolean | cdktf.IResolvable) {
    this._allowReboot = value;
  }
  public resetAllowReboot() {
    this._allowReboot = undefined;
  }
  public get allowRebootInput() {
    return this._allowReboot;
  }

  private _onDestroy?: string;
  public get onDestroy(): string {
    return this.getStringAttribute('on_destroy');
  }
  public set onDestroy(value: 'delete' | 'detach') {
    this._onDestroy = value;
  }
  public resetOnDestroy() {
    this._onDestroy = undefined;
  }
  public get onDestroyInput() {
    return this._onDestroy;
  }

  private _eraseOnDestroy?: string;
  public get eraseOnDestroy(): string {
    return this.getStringAttribute('erase_on_destroy');
  }
  public set eraseOnDestroy(value: 'full' | 'metadata') {
    this._eraseOnDestroy = value;
  }
  public resetEraseOnDestroy() {
    this._eraseOnDestroy = undefined;
  }
  public get eraseOnDestroyInput() {
    return this._eraseOnDestroy;
  }

  public get provisionState() {
    return this.getStringAttribute('provision_state');
  }

  public get powerState() {
    return this.getStringAttribute('power_state');
  }

  public get lastError() {
    return this.getStringAttribute('last_error');
  }

  public get raidRevision() {
    return this.getNumberAttribute('raid_revision');
  }

  public get operations() {
    return this.getListAttribute('operations');
  }

  private _effects = new IronicNodeEffectsList(this, "effects", false);
  public get effects() {
    return this._effects;
  }

  private _refusal = new IronicNodeRefusalOutputReference(this, "refusal");
  public get refusal() {
    return this._refusal;
  }

  public get replaceWarning() {
    return this.getStringAttribute('replace_warning');
  }

  private _bmc = new IronicNodeBmcOutputReference(this, "bmc");
  public get bmc() {
    return this._bmc;
  }
  public putBmc(value: IronicNodeBmc) {
    this._bmc.internalValue = value;
  }
  public resetBmc() {
    this._bmc.internalValue = undefined;
  }
  public get bmcInput() {
    return this._bmc.internalValue;
  }

  private _port = new IronicNodePortList(this, "port", false);
  public get port() {
    return this._port;
  }
  public putPort(value: IronicNodePort[] | cdktf.IResolvable) {
    this._port.internalValue = value;
  }
  public resetPort() {
    this._port.internalValue = undefined;
  }
  public get portInput() {
    return this._port.internalValue;
  }

  private _raid = new IronicNodeRaidOutputReference(this, "raid");
  public get raid() {
    return this._raid;
  }
  public putRaid(value: IronicNodeRaid) {
    this._raid.internalValue = value;
  }
  public resetRaid() {
    this._raid.internalValue = undefined;
  }
  public get raidInput() {
    return this._raid.internalValue;
  }

  private _bios = new IronicNodeBiosOutputReference(this, "bios");
  public get bios() {
    return this._bios;
  }
  public putBios(value: IronicNodeBios) {
    this._bios.internalValue = value;
  }
  public resetBios() {
    this._bios.internalValue = undefined;
  }
  public get biosInput() {
    return this._bios.internalValue;
  }

  private _firmware = new IronicNodeFirmwareList(this, "firmware", false);
  public get firmware() {
    return this._firmware;
  }
  public putFirmware(value: IronicNodeFirmware[] | cdktf.IResolvable) {
    this._firmware.internalValue = value;
  }
  public resetFirmware() {
    this._firmware.internalValue = undefined;
  }
  public get firmwareInput() {
    return this._firmware.internalValue;
  }

  private _drain = new IronicNodeDrainOutputReference(this, "drain");
  public get drain() {
    return this._drain;
  }
  public putDrain(value: IronicNodeDrain) {
    this._drain.internalValue = value;
  }
  public resetDrain() {
    this._drain.internalValue = undefined;
  }
  public get drainInput() {
    return this._drain.internalValue;
  }

  private _timeouts = new IronicNodeTimeoutsOutputReference(this, "timeouts");
  public get timeouts() {
    return this._timeouts;
  }
  public putTimeouts(value: IronicNodeTimeouts) {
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
      serial: cdktf.stringToTerraform(this._serial),
      driver: cdktf.stringToTerraform(this._driver),
      driver_info: cdktf.anyToTerraform(this._driverInfo),
      driver_secrets: cdktf.hashMapper(cdktf.stringToTerraform)(this._driverSecrets),
      driver_secrets_wo: cdktf.hashMapper(cdktf.stringToTerraform)(this._driverSecretsWo),
      driver_secrets_wo_version: cdktf.numberToTerraform(this._driverSecretsWoVersion),
      bios_interface: cdktf.stringToTerraform(this._biosInterface),
      boot_interface: cdktf.stringToTerraform(this._bootInterface),
      console_interface: cdktf.stringToTerraform(this._consoleInterface),
      deploy_interface: cdktf.stringToTerraform(this._deployInterface),
      firmware_interface: cdktf.stringToTerraform(this._firmwareInterface),
      inspect_interface: cdktf.stringToTerraform(this._inspectInterface),
      management_interface: cdktf.stringToTerraform(this._managementInterface),
      network_interface: cdktf.stringToTerraform(this._networkInterface),
      power_interface: cdktf.stringToTerraform(this._powerInterface),
      raid_interface: cdktf.stringToTerraform(this._raidInterface),
      rescue_interface: cdktf.stringToTerraform(this._rescueInterface),
      storage_interface: cdktf.stringToTerraform(this._storageInterface),
      vendor_interface: cdktf.stringToTerraform(this._vendorInterface),
      inspect: cdktf.booleanToTerraform(this._inspect),
      fast_track: cdktf.booleanToTerraform(this._fastTrack),
      boot_mode: cdktf.stringToTerraform(this._bootMode),
      secure_boot: cdktf.booleanToTerraform(this._secureBoot),
      root_device: cdktf.anyToTerraform(this._rootDevice),
      resource_class: cdktf.stringToTerraform(this._resourceClass),
      traits: cdktf.listMapper(cdktf.stringToTerraform, false)(this._traits),
      properties: cdktf.anyToTerraform(this._properties),
      extra: cdktf.anyToTerraform(this._extra),
      description: cdktf.stringToTerraform(this._description),
      owner: cdktf.stringToTerraform(this._owner),
      lessee: cdktf.stringToTerraform(this._lessee),
      conductor_group: cdktf.stringToTerraform(this._conductorGroup),
      shard: cdktf.stringToTerraform(this._shard),
      automated_clean: cdktf.booleanToTerraform(this._automatedClean),
      retired: cdktf.booleanToTerraform(this._retired),
      retired_reason: cdktf.stringToTerraform(this._retiredReason),
      network_data: cdktf.anyToTerraform(this._networkData),
      disable_power_off: cdktf.booleanToTerraform(this._disablePowerOff),
      maintenance: cdktf.booleanToTerraform(this._maintenance),
      maintenance_reason: cdktf.stringToTerraform(this._maintenanceReason),
      target_power_state: cdktf.stringToTerraform(this._targetPowerState),
      target_state: cdktf.stringToTerraform(this._targetState),
      adopt: cdktf.booleanToTerraform(this._adopt),
      overwrite: cdktf.booleanToTerraform(this._overwrite),
      allow_reboot: cdktf.booleanToTerraform(this._allowReboot),
      on_destroy: cdktf.stringToTerraform(this._onDestroy),
      erase_on_destroy: cdktf.stringToTerraform(this._eraseOnDestroy),
      bmc: ironicNodeBmcToTerraform(this._bmc.internalValue),
      port: cdktf.listMapper(ironicNodePortToTerraform, true)(this._port.internalValue),
      raid: ironicNodeRaidToTerraform(this._raid.internalValue),
      bios: ironicNodeBiosToTerraform(this._bios.internalValue),
      firmware: cdktf.listMapper(ironicNodeFirmwareToTerraform, true)(this._firmware.internalValue),
      drain: ironicNodeDrainToTerraform(this._drain.internalValue),
      timeouts: ironicNodeTimeoutsToTerraform(this._timeouts.internalValue),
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
      serial: {
        value: cdktf.stringToHclTerraform(this._serial),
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
        value: objectToHcl(this._driverInfo),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      driver_secrets: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._driverSecrets),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      driver_secrets_wo: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._driverSecretsWo),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      driver_secrets_wo_version: {
        value: cdktf.numberToHclTerraform(this._driverSecretsWoVersion),
        isBlock: false,
        type: "simple",
        storageClassType: "number",
      },
      bios_interface: {
        value: cdktf.stringToHclTerraform(this._biosInterface),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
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
      firmware_interface: {
        value: cdktf.stringToHclTerraform(this._firmwareInterface),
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
      inspect: {
        value: cdktf.booleanToHclTerraform(this._inspect),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      fast_track: {
        value: cdktf.booleanToHclTerraform(this._fastTrack),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      boot_mode: {
        value: cdktf.stringToHclTerraform(this._bootMode),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      secure_boot: {
        value: cdktf.booleanToHclTerraform(this._secureBoot),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      root_device: {
        value: objectToHcl(this._rootDevice),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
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
        type: "set",
        storageClassType: "stringList",
      },
      properties: {
        value: objectToHcl(this._properties),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      extra: {
        value: objectToHcl(this._extra),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      description: {
        value: cdktf.stringToHclTerraform(this._description),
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
      automated_clean: {
        value: cdktf.booleanToHclTerraform(this._automatedClean),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      retired: {
        value: cdktf.booleanToHclTerraform(this._retired),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      retired_reason: {
        value: cdktf.stringToHclTerraform(this._retiredReason),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      network_data: {
        value: objectToHcl(this._networkData),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      disable_power_off: {
        value: cdktf.booleanToHclTerraform(this._disablePowerOff),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      maintenance: {
        value: cdktf.booleanToHclTerraform(this._maintenance),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      maintenance_reason: {
        value: cdktf.stringToHclTerraform(this._maintenanceReason),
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
      target_state: {
        value: cdktf.stringToHclTerraform(this._targetState),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      adopt: {
        value: cdktf.booleanToHclTerraform(this._adopt),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      overwrite: {
        value: cdktf.booleanToHclTerraform(this._overwrite),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      allow_reboot: {
        value: cdktf.booleanToHclTerraform(this._allowReboot),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      on_destroy: {
        value: cdktf.stringToHclTerraform(this._onDestroy),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      erase_on_destroy: {
        value: cdktf.stringToHclTerraform(this._eraseOnDestroy),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      bmc: {
        value: ironicNodeBmcToHclTerraform(this._bmc.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicNodeBmcList",
      },
      port: {
        value: cdktf.listMapperHcl(ironicNodePortToHclTerraform, true)(this._port.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicNodePortList",
      },
      raid: {
        value: ironicNodeRaidToHclTerraform(this._raid.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicNodeRaidList",
      },
      bios: {
        value: ironicNodeBiosToHclTerraform(this._bios.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicNodeBiosList",
      },
      firmware: {
        value: cdktf.listMapperHcl(ironicNodeFirmwareToHclTerraform, true)(this._firmware.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicNodeFirmwareList",
      },
      drain: {
        value: ironicNodeDrainToHclTerraform(this._drain.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicNodeDrainList",
      },
      timeouts: {
        value: ironicNodeTimeoutsToHclTerraform(this._timeouts.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicNodeTimeoutsList",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
