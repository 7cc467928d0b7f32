// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';
import { objectToHcl } from '../hcl-output';

export interface IronicDeploymentConfig extends cdktf.TerraformMetaArguments {
  /**
  * UUID or name of the node to install on. Another node needs `on_change` or `rollout`.
  */
  readonly nodeUuid: string;
  /**
  * A label, kept as `instance_info.display_name`.
  */
  readonly name?: string;
  /**
  * Further keys of `instance_info`. They win over what `image` implies.
  */
  readonly instanceInfo?: { [key: string]: any };
  /**
  * Extra deploy steps, as JSON text. Needs API 1.69.
  */
  readonly deploySteps?: string;
  /**
  * Host name, of at most 64 characters.
  */
  readonly hostname?: string;
  /**
  * OpenSSH public keys, for the system's default user. An item may hold several, one on each line.
  */
  readonly sshAuthorizedKeys?: string[];
  /**
  * User data for the config drive. It is stored in the state.
  */
  readonly userData?: string;
  /**
  * User data, kept out of plan and state.
  */
  readonly userDataWo?: string;
  /**
  * Change it when `user_data_wo` changes, since that is not compared.
  */
  readonly userDataWoVersion?: number;
  /**
  * Where to fetch user data from, at deployment. Wins over `user_data`.
  */
  readonly userDataUrl?: string;
  /**
  * CA certificate for `user_data_url`: PEM, or PEM in base64.
  */
  readonly userDataUrlCaCert?: string;
  /**
  * Headers to send to `user_data_url`.
  */
  readonly userDataUrlHeaders?: { [key: string]: string };
  /**
  * Accepts any certificate from `user_data_url`.
  */
  readonly userDataUrlInsecure?: boolean | cdktf.IResolvable;
  /**
  * Metadata for the config drive.
  */
  readonly metadata?: { [key: string]: any };
  /**
  * Network data for the config drive, in place of `network`.
  */
  readonly networkData?: { [key: string]: any };
  /**
  * Vendor data for the config drive. Needs API 1.59.
  */
  readonly vendorData?: { [key: string]: any };
  /**
  * IDs of all the Neutron ports to attach, in order. They change without a reboot. Absent: they are left alone.
  */
  readonly vifs?: string[];
  /**
  * Makes Ironic, and this provider, refuse to undeploy or rebuild the node.
  */
  readonly protected?: boolean | cdktf.IResolvable;
  /**
  * What an edit may erase. With `rebuild_for_image`, a new image overwrites the root disk, and first-boot settings wait for it. With `rebuild`, either overwrites the root disk. With `reinstall`, either cleans all disks. Without it, such an edit is an error, except that `rollout` takes a new image as `rebuild` does.
  */
  readonly onChange?: 'rebuild_for_image' | 'rebuild' | 'reinstall';
  /**
  * `undeploy` erases the system. `keep` leaves it running, and is the default after import.
  */
  readonly onDestroy?: 'undeploy' | 'keep';
  /**
  * image block
  */
  readonly image?: IronicDeploymentImage;
  /**
  * network block
  */
  readonly network?: IronicDeploymentNetwork;
  /**
  * rescue block
  */
  readonly rescue?: IronicDeploymentRescue;
  /**
  * ready block
  */
  readonly ready?: IronicDeploymentReady;
  /**
  * rollout block
  */
  readonly rollout?: IronicDeploymentRollout;
  /**
  * drain block
  */
  readonly drain?: IronicDeploymentDrain;
  /**
  * timeouts block
  */
  readonly timeouts?: IronicDeploymentTimeouts;
}
export interface IronicDeploymentEffects {
}

export function ironicDeploymentEffectsToTerraform(struct?: IronicDeploymentEffects): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function ironicDeploymentEffectsToHclTerraform(struct?: IronicDeploymentEffects): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class IronicDeploymentEffectsOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicDeploymentEffects | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentEffects | undefined) {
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

export class IronicDeploymentEffectsList extends cdktf.ComplexList {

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
  public get(index: number): IronicDeploymentEffectsOutputReference {
    return new IronicDeploymentEffectsOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicDeploymentRefusal {
}

export function ironicDeploymentRefusalToTerraform(struct?: IronicDeploymentRefusal): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
  }
}

export function ironicDeploymentRefusalToHclTerraform(struct?: IronicDeploymentRefusal): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
  };
  return attrs;
}

export class IronicDeploymentRefusalOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false);
  }

  public get internalValue(): IronicDeploymentRefusal | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentRefusal | undefined) {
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
export interface IronicDeploymentImage {
  /**
  * URL of the disk image, or its Glance ID.
  */
  readonly url: string;
  /**
  * MD5, SHA-256 or SHA-512 digest, or the URL of a checksum file.
  */
  readonly checksum?: string;
  /**
  * Disk format, such as `qcow2` or `raw`.
  */
  readonly format?: string;
  /**
  * `false` stops the provider from fetching the image and its checksum file, to check them before an erase.
  */
  readonly verify?: boolean | cdktf.IResolvable;
  /**
  * Boots the image as an ISO, and writes nothing to the disks. Ironic checks no checksum.
  */
  readonly liveIso?: boolean | cdktf.IResolvable;
}

export function ironicDeploymentImageToTerraform(struct?: IronicDeploymentImageOutputReference | IronicDeploymentImage): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    url: cdktf.stringToTerraform(struct!.url),
    checksum: cdktf.stringToTerraform(struct!.checksum),
    format: cdktf.stringToTerraform(struct!.format),
    verify: cdktf.booleanToTerraform(struct!.verify),
    live_iso: cdktf.booleanToTerraform(struct!.liveIso),
  }
}

export function ironicDeploymentImageToHclTerraform(struct?: IronicDeploymentImageOutputReference | IronicDeploymentImage): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    url: {
      value: cdktf.stringToHclTerraform(struct!.url),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    checksum: {
      value: cdktf.stringToHclTerraform(struct!.checksum),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    format: {
      value: cdktf.stringToHclTerraform(struct!.format),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    verify: {
      value: cdktf.booleanToHclTerraform(struct!.verify),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    live_iso: {
      value: cdktf.booleanToHclTerraform(struct!.liveIso),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentImageOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicDeploymentImage | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._url !== undefined) {
      hasAnyValues = true;
      internalValueResult.url = this._url;
    }
    if (this._checksum !== undefined) {
      hasAnyValues = true;
      internalValueResult.checksum = this._checksum;
    }
    if (this._format !== undefined) {
      hasAnyValues = true;
      internalValueResult.format = this._format;
    }
    if (this._verify !== undefined) {
      hasAnyValues = true;
      internalValueResult.verify = this._verify;
    }
    if (this._liveIso !== undefined) {
      hasAnyValues = true;
      internalValueResult.liveIso = this._liveIso;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentImage | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._url = undefined;
      this._checksum = undefined;
      this._format = undefined;
      this._verify = undefined;
      this._liveIso = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._url = value.url;
      this._checksum = value.checksum;
      this._format = value.format;
      this._verify = value.verify;
      this._liveIso = value.liveIso;
    }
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

  private _checksum?: string;
  public get checksum() {
    return this.getStringAttribute('checksum');
  }
  public set checksum(value: string) {
    this._checksum = value;
  }
  public resetChecksum() {
    this._checksum = undefined;
  }
  public get checksumInput() {
    return this._checksum;
  }

  private _format?: string;
  public get format() {
    return this.getStringAttribute('format');
  }
  public set format(value: string) {
    this._format = value;
  }
  public resetFormat() {
    this._format = undefined;
  }
  public get formatInput() {
    return this._format;
  }

  private _verify?: boolean | cdktf.IResolvable;
  public get verify() {
    return this.getBooleanAttribute('verify');
  }
  public set verify(value: boolean | cdktf.IResolvable) {
    this._verify = value;
  }
  public resetVerify() {
    this._verify = undefined;
  }
  public get verifyInput() {
    return this._verify;
  }

  private _liveIso?: boolean | cdktf.IResolvable;
  public get liveIso() {
    return this.getBooleanAttribute('live_iso');
  }
  public set liveIso(value: boolean | cdktf.IResolvable) {
    this._liveIso = value;
  }
  public resetLiveIso() {
    this._liveIso = undefined;
  }
  public get liveIsoInput() {
    return this._liveIso;
  }
}
export interface IronicDeploymentNetworkNic {
  /**
  * MAC address of the card.
  */
  readonly macAddress: string;
  /**
  * MTU of the card.
  */
  readonly mtu?: number;
}

export function ironicDeploymentNetworkNicToTerraform(struct?: IronicDeploymentNetworkNic | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    mac_address: cdktf.stringToTerraform(struct!.macAddress),
    mtu: cdktf.numberToTerraform(struct!.mtu),
  }
}

export function ironicDeploymentNetworkNicToHclTerraform(struct?: IronicDeploymentNetworkNic | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    mac_address: {
      value: cdktf.stringToHclTerraform(struct!.macAddress),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    mtu: {
      value: cdktf.numberToHclTerraform(struct!.mtu),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentNetworkNicOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicDeploymentNetworkNic | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._macAddress !== undefined) {
      hasAnyValues = true;
      internalValueResult.macAddress = this._macAddress;
    }
    if (this._mtu !== undefined) {
      hasAnyValues = true;
      internalValueResult.mtu = this._mtu;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentNetworkNic | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._macAddress = undefined;
      this._mtu = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._macAddress = value.macAddress;
      this._mtu = value.mtu;
    }
  }

  private _macAddress?: string;
  public get macAddress() {
    return this.getStringAttribute('mac_address');
  }
  public set macAddress(value: string) {
    this._macAddress = value;
  }
  public get macAddressInput() {
    return this._macAddress;
  }

  private _mtu?: number;
  public get mtu() {
    return this.getNumberAttribute('mtu');
  }
  public set mtu(value: number) {
    this._mtu = value;
  }
  public resetMtu() {
    this._mtu = undefined;
  }
  public get mtuInput() {
    return this._mtu;
  }
}

export class IronicDeploymentNetworkNicList extends cdktf.ComplexList {
  public internalValue? : IronicDeploymentNetworkNic[] | cdktf.IResolvable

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
  public get(index: number): IronicDeploymentNetworkNicOutputReference {
    return new IronicDeploymentNetworkNicOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicDeploymentNetworkBond {
  /**
  * What `link` calls it, in at most 15 characters.
  */
  readonly name: string;
  /**
  * MAC addresses of its cards.
  */
  readonly macAddresses: string[];
  /**
  * MAC address of the bond itself. By default the lowest of its cards.
  */
  readonly macAddress?: string;
  /**
  * `802.3ad`, `active-backup`, `balance-alb`, `balance-rr`, `balance-tlb`, `balance-xor` or `broadcast`.
  */
  readonly mode: '802.3ad' | 'active-backup' | 'balance-alb' | 'balance-rr' | 'balance-tlb' | 'balance-xor' | 'broadcast';
  /**
  * MTU of the bond and its cards.
  */
  readonly mtu?: number;
  /**
  * `layer2`, `layer2+3`, `layer3+4`, `encap2+3` or `encap3+4`.
  */
  readonly xmitHashPolicy?: 'layer2' | 'layer2+3' | 'layer3+4' | 'encap2+3' | 'encap3+4';
  /**
  * `slow` or `fast`, for the mode `802.3ad`.
  */
  readonly lacpRate?: 'slow' | 'fast';
}

export function ironicDeploymentNetworkBondToTerraform(struct?: IronicDeploymentNetworkBond | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    mac_addresses: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.macAddresses),
    mac_address: cdktf.stringToTerraform(struct!.macAddress),
    mode: cdktf.stringToTerraform(struct!.mode),
    mtu: cdktf.numberToTerraform(struct!.mtu),
    xmit_hash_policy: cdktf.stringToTerraform(struct!.xmitHashPolicy),
    lacp_rate: cdktf.stringToTerraform(struct!.lacpRate),
  }
}

export function ironicDeploymentNetworkBondToHclTerraform(struct?: IronicDeploymentNetworkBond | cdktf.IResolvable): any {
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
    mac_addresses: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.macAddresses),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
    mac_address: {
      value: cdktf.stringToHclTerraform(struct!.macAddress),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    mode: {
      value: cdktf.stringToHclTerraform(struct!.mode),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    mtu: {
      value: cdktf.numberToHclTerraform(struct!.mtu),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    xmit_hash_policy: {
      value: cdktf.stringToHclTerraform(struct!.xmitHashPolicy),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    lacp_rate: {
      value: cdktf.stringToHclTerraform(struct!.lacpRate),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentNetworkBondOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicDeploymentNetworkBond | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._name !== undefined) {
      hasAnyValues = true;
      internalValueResult.name = this._name;
    }
    if (this._macAddresses !== undefined) {
      hasAnyValues = true;
      internalValueResult.macAddresses = this._macAddresses;
    }
    if (this._macAddress !== undefined) {
      hasAnyValues = true;
      internalValueResult.macAddress = this._macAddress;
    }
    if (this._mode !== undefined) {
      hasAnyValues = true;
      internalValueResult.mode = this._mode;
    }
    if (this._mtu !== undefined) {
      hasAnyValues = true;
      internalValueResult.mtu = this._mtu;
    }
    if (this._xmitHashPolicy !== undefined) {
      hasAnyValues = true;
      internalValueResult.xmitHashPolicy = this._xmitHashPolicy;
    }
    if (this._lacpRate !== undefined) {
      hasAnyValues = true;
      internalValueResult.lacpRate = this._lacpRate;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentNetworkBond | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._name = undefined;
      this._macAddresses = undefined;
      this._macAddress = undefined;
      this._mode = undefined;
      this._mtu = undefined;
      this._xmitHashPolicy = undefined;
      this._lacpRate = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._name = value.name;
      this._macAddresses = value.macAddresses;
      this._macAddress = value.macAddress;
      this._mode = value.mode;
      this._mtu = value.mtu;
      this._xmitHashPolicy = value.xmitHashPolicy;
      this._lacpRate = value.lacpRate;
    }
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

  private _macAddresses?: string[];
  public get macAddresses() {
    return this.getListAttribute('mac_addresses');
  }
  public set macAddresses(value: string[]) {
    this._macAddresses = value;
  }
  public get macAddressesInput() {
    return this._macAddresses;
  }

  private _macAddress?: string;
  public get macAddress() {
    return this.getStringAttribute('mac_address');
  }
  public set macAddress(value: string) {
    this._macAddress = value;
  }
  public resetMacAddress() {
    this._macAddress = undefined;
  }
  public get macAddressInput() {
    return this._macAddress;
  }

  private _mode?: string;
  public get mode(): string {
    return this.getStringAttribute('mode');
  }
  public set mode(value: '802.3ad' | 'active-backup' | 'balance-alb' | 'balance-rr' | 'balance-tlb' | 'balance-xor' | 'broadcast') {
    this._mode = value;
  }
  public get modeInput() {
    return this._mode;
  }

  private _mtu?: number;
  public get mtu() {
    return this.getNumberAttribute('mtu');
  }
  public set mtu(value: number) {
    this._mtu = value;
  }
  public resetMtu() {
    this._mtu = undefined;
  }
  public get mtuInput() {
    return this._mtu;
  }

  private _xmitHashPolicy?: string;
  public get xmitHashPolicy(): string {
    return this.getStringAttribute('xmit_hash_policy');
  }
  public set xmitHashPolicy(value: 'layer2' | 'layer2+3' | 'layer3+4' | 'encap2+3' | 'encap3+4') {
    this._xmitHashPolicy = value;
  }
  public resetXmitHashPolicy() {
    this._xmitHashPolicy = undefined;
  }
  public get xmitHashPolicyInput() {
    return this._xmitHashPolicy;
  }

  private _lacpRate?: string;
  public get lacpRate(): string {
    return this.getStringAttribute('lacp_rate');
  }
  public set lacpRate(value: 'slow' | 'fast') {
    this._lacpRate = value;
  }
  public resetLacpRate() {
    this._lacpRate = undefined;
  }
  public get lacpRateInput() {
    return this._lacpRate;
  }
}

export class IronicDeploymentNetworkBondList extends cdktf.ComplexList {
  public internalValue? : IronicDeploymentNetworkBond[] | cdktf.IResolvable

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
  public get(index: number): IronicDeploymentNetworkBondOutputReference {
    return new IronicDeploymentNetworkBondOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicDeploymentNetworkVlan {
  /**
  * What `link` calls it, in at most 15 characters.
  */
  readonly name: string;
  /**
  * A MAC address, or the name of a bond.
  */
  readonly link: string;
  /**
  * VLAN ID, from 1 to 4094.
  *
  * Please be aware that the id field is automatically added to all resources in Terraform providers using a Terraform provider SDK version below 2.
  * If you experience problems setting this value it might not be settable. Please take a look at the provider documentation to ensure it should be settable.
  */
  readonly id: number;
  /**
  * MTU of the VLAN, at most that of its link.
  */
  readonly mtu?: number;
}

export function ironicDeploymentNetworkVlanToTerraform(struct?: IronicDeploymentNetworkVlan | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    name: cdktf.stringToTerraform(struct!.name),
    link: cdktf.stringToTerraform(struct!.link),
    id: cdktf.numberToTerraform(struct!.id),
    mtu: cdktf.numberToTerraform(struct!.mtu),
  }
}

export function ironicDeploymentNetworkVlanToHclTerraform(struct?: IronicDeploymentNetworkVlan | cdktf.IResolvable): any {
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
    link: {
      value: cdktf.stringToHclTerraform(struct!.link),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    id: {
      value: cdktf.numberToHclTerraform(struct!.id),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
    mtu: {
      value: cdktf.numberToHclTerraform(struct!.mtu),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentNetworkVlanOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicDeploymentNetworkVlan | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._name !== undefined) {
      hasAnyValues = true;
      internalValueResult.name = this._name;
    }
    if (this._link !== undefined) {
      hasAnyValues = true;
      internalValueResult.link = this._link;
    }
    if (this._id !== undefined) {
      hasAnyValues = true;
      internalValueResult.id = this._id;
    }
    if (this._mtu !== undefined) {
      hasAnyValues = true;
      internalValueResult.mtu = this._mtu;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentNetworkVlan | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._name = undefined;
      this._link = undefined;
      this._id = undefined;
      this._mtu = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._name = value.name;
      this._link = value.link;
      this._id = value.id;
      this._mtu = value.mtu;
    }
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

  private _link?: string;
  public get link() {
    return this.getStringAttribute('link');
  }
  public set link(value: string) {
    this._link = value;
  }
  public get linkInput() {
    return this._link;
  }

  private _id?: number;
  public get id() {
    return this.getNumberAttribute('id');
  }
  public set id(value: number) {
    this._id = value;
  }
  public get idInput() {
    return this._id;
  }

  private _mtu?: number;
  public get mtu() {
    return this.getNumberAttribute('mtu');
  }
  public set mtu(value: number) {
    this._mtu = value;
  }
  public resetMtu() {
    this._mtu = undefined;
  }
  public get mtuInput() {
    return this._mtu;
  }
}

export class IronicDeploymentNetworkVlanList extends cdktf.ComplexList {
  public internalValue? : IronicDeploymentNetworkVlan[] | cdktf.IResolvable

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
  public get(index: number): IronicDeploymentNetworkVlanOutputReference {
    return new IronicDeploymentNetworkVlanOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicDeploymentNetworkAddress {
  /**
  * A MAC address, or the name of a bond or VLAN.
  */
  readonly link: string;
  /**
  * A static IPv4 or IPv6 address with its prefix length, such as `192.0.2.11/24`.
  */
  readonly cidr?: string;
  /**
  * The default gateway, with `cidr`. One outside that subnet is taken to be on the same link.
  */
  readonly gateway?: string;
  /**
  * Gets an IPv4 address by DHCP.
  */
  readonly dhcp?: boolean | cdktf.IResolvable;
  /**
  * Gets an IPv6 address by DHCPv6.
  */
  readonly dhcp6?: boolean | cdktf.IResolvable;
  /**
  * Forms an IPv6 address from router advertisements.
  */
  readonly slaac?: boolean | cdktf.IResolvable;
}

export function ironicDeploymentNetworkAddressToTerraform(struct?: IronicDeploymentNetworkAddress | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    link: cdktf.stringToTerraform(struct!.link),
    cidr: cdktf.stringToTerraform(struct!.cidr),
    gateway: cdktf.stringToTerraform(struct!.gateway),
    dhcp: cdktf.booleanToTerraform(struct!.dhcp),
    dhcp6: cdktf.booleanToTerraform(struct!.dhcp6),
    slaac: cdktf.booleanToTerraform(struct!.slaac),
  }
}

export function ironicDeploymentNetworkAddressToHclTerraform(struct?: IronicDeploymentNetworkAddress | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    link: {
      value: cdktf.stringToHclTerraform(struct!.link),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    cidr: {
      value: cdktf.stringToHclTerraform(struct!.cidr),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    gateway: {
      value: cdktf.stringToHclTerraform(struct!.gateway),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    dhcp: {
      value: cdktf.booleanToHclTerraform(struct!.dhcp),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    dhcp6: {
      value: cdktf.booleanToHclTerraform(struct!.dhcp6),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
    slaac: {
      value: cdktf.booleanToHclTerraform(struct!.slaac),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentNetworkAddressOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicDeploymentNetworkAddress | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._link !== undefined) {
      hasAnyValues = true;
      internalValueResult.link = this._link;
    }
    if (this._cidr !== undefined) {
      hasAnyValues = true;
      internalValueResult.cidr = this._cidr;
    }
    if (this._gateway !== undefined) {
      hasAnyValues = true;
      internalValueResult.gateway = this._gateway;
    }
    if (this._dhcp !== undefined) {
      hasAnyValues = true;
      internalValueResult.dhcp = this._dhcp;
    }
    if (this._dhcp6 !== undefined) {
      hasAnyValues = true;
      internalValueResult.dhcp6 = this._dhcp6;
    }
    if (this._slaac !== undefined) {
      hasAnyValues = true;
      internalValueResult.slaac = this._slaac;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentNetworkAddress | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._link = undefined;
      this._cidr = undefined;
      this._gateway = undefined;
      this._dhcp = undefined;
      this._dhcp6 = undefined;
      this._slaac = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._link = value.link;
      this._cidr = value.cidr;
      this._gateway = value.gateway;
      this._dhcp = value.dhcp;
      this._dhcp6 = value.dhcp6;
      this._slaac = value.slaac;
    }
  }

  private _link?: string;
  public get link() {
    return this.getStringAttribute('link');
  }
  public set link(value: string) {
    this._link = value;
  }
  public get linkInput() {
    return this._link;
  }

  private _cidr?: string;
  public get cidr() {
    return this.getStringAttribute('cidr');
  }
  public set cidr(value: string) {
    this._cidr = value;
  }
  public resetCidr() {
    this._cidr = undefined;
  }
  public get cidrInput() {
    return this._cidr;
  }

  private _gateway?: string;
  public get gateway() {
    return this.getStringAttribute('gateway');
  }
  public set gateway(value: string) {
    this._gateway = value;
  }
  public resetGateway() {
    this._gateway = undefined;
  }
  public get gatewayInput() {
    return this._gateway;
  }

  private _dhcp?: boolean | cdktf.IResolvable;
  public get dhcp() {
    return this.getBooleanAttribute('dhcp');
  }
  public set dhcp(value: boolean | cdktf.IResolvable) {
    this._dhcp = value;
  }
  public resetDhcp() {
    this._dhcp = undefined;
  }
  public get dhcpInput() {
    return this._dhcp;
  }

  private _dhcp6?: boolean | cdktf.IResolvable;
  public get dhcp6() {
    return this.getBooleanAttribute('dhcp6');
  }
  public set dhcp6(value: boolean | cdktf.IResolvable) {
    this._dhcp6 = value;
  }
  public resetDhcp6() {
    this._dhcp6 = undefined;
  }
  public get dhcp6Input() {
    return this._dhcp6;
  }

  private _slaac?: boolean | cdktf.IResolvable;
  public get slaac() {
    return this.getBooleanAttribute('slaac');
  }
  public set slaac(value: boolean | cdktf.IResolvable) {
    this._slaac = value;
  }
  public resetSlaac() {
    this._slaac = undefined;
  }
  public get slaacInput() {
    return this._slaac;
  }
}

export class IronicDeploymentNetworkAddressList extends cdktf.ComplexList {
  public internalValue? : IronicDeploymentNetworkAddress[] | cdktf.IResolvable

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
  public get(index: number): IronicDeploymentNetworkAddressOutputReference {
    return new IronicDeploymentNetworkAddressOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicDeploymentNetworkRoute {
  /**
  * A network with its prefix length, such as `198.51.100.0/24`.
  */
  readonly destination: string;
  /**
  * A router in the subnet of a static address, or a link-local IPv6 one.
  */
  readonly gateway: string;
  /**
  * A MAC address, or the name of a bond or VLAN. Needed only where several links reach the gateway.
  */
  readonly link?: string;
  /**
  * Of two routes to one destination, the one with the lower metric is used.
  */
  readonly metric?: number;
}

export function ironicDeploymentNetworkRouteToTerraform(struct?: IronicDeploymentNetworkRoute | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    destination: cdktf.stringToTerraform(struct!.destination),
    gateway: cdktf.stringToTerraform(struct!.gateway),
    link: cdktf.stringToTerraform(struct!.link),
    metric: cdktf.numberToTerraform(struct!.metric),
  }
}

export function ironicDeploymentNetworkRouteToHclTerraform(struct?: IronicDeploymentNetworkRoute | cdktf.IResolvable): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    destination: {
      value: cdktf.stringToHclTerraform(struct!.destination),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    gateway: {
      value: cdktf.stringToHclTerraform(struct!.gateway),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    link: {
      value: cdktf.stringToHclTerraform(struct!.link),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    metric: {
      value: cdktf.numberToHclTerraform(struct!.metric),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentNetworkRouteOutputReference extends cdktf.ComplexObject {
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

  public get internalValue(): IronicDeploymentNetworkRoute | cdktf.IResolvable | undefined {
    if (this.resolvableValue) {
      return this.resolvableValue;
    }
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._destination !== undefined) {
      hasAnyValues = true;
      internalValueResult.destination = this._destination;
    }
    if (this._gateway !== undefined) {
      hasAnyValues = true;
      internalValueResult.gateway = this._gateway;
    }
    if (this._link !== undefined) {
      hasAnyValues = true;
      internalValueResult.link = this._link;
    }
    if (this._metric !== undefined) {
      hasAnyValues = true;
      internalValueResult.metric = this._metric;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentNetworkRoute | cdktf.IResolvable | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this.resolvableValue = undefined;
      this._destination = undefined;
      this._gateway = undefined;
      this._link = undefined;
      this._metric = undefined;
    }
    else if (cdktf.Tokenization.isResolvable(value)) {
      this.isEmptyObject = false;
      this.resolvableValue = value;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this.resolvableValue = undefined;
      this._destination = value.destination;
      this._gateway = value.gateway;
      this._link = value.link;
      this._metric = value.metric;
    }
  }

  private _destination?: string;
  public get destination() {
    return this.getStringAttribute('destination');
  }
  public set destination(value: string) {
    this._destination = value;
  }
  public get destinationInput() {
    return this._destination;
  }

  private _gateway?: string;
  public get gateway() {
    return this.getStringAttribute('gateway');
  }
  public set gateway(value: string) {
    this._gateway = value;
  }
  public get gatewayInput() {
    return this._gateway;
  }

  private _link?: string;
  public get link() {
    return this.getStringAttribute('link');
  }
  public set link(value: string) {
    this._link = value;
  }
  public resetLink() {
    this._link = undefined;
  }
  public get linkInput() {
    return this._link;
  }

  private _metric?: number;
  public get metric() {
    return this.getNumberAttribute('metric');
  }
  public set metric(value: number) {
    this._metric = value;
  }
  public resetMetric() {
    this._metric = undefined;
  }
  public get metricInput() {
    return this._metric;
  }
}

export class IronicDeploymentNetworkRouteList extends cdktf.ComplexList {
  public internalValue? : IronicDeploymentNetworkRoute[] | cdktf.IResolvable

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
  public get(index: number): IronicDeploymentNetworkRouteOutputReference {
    return new IronicDeploymentNetworkRouteOutputReference(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
  }
}
export interface IronicDeploymentNetwork {
  /**
  * Addresses of name servers, in order.
  */
  readonly dns?: string[];
  /**
  * Domains in which short names are looked up, in order.
  */
  readonly dnsSearch?: string[];
  /**
  * nic block
  */
  readonly nic?: IronicDeploymentNetworkNic[] | cdktf.IResolvable;
  /**
  * bond block
  */
  readonly bond?: IronicDeploymentNetworkBond[] | cdktf.IResolvable;
  /**
  * vlan block
  */
  readonly vlan?: IronicDeploymentNetworkVlan[] | cdktf.IResolvable;
  /**
  * address block
  */
  readonly address?: IronicDeploymentNetworkAddress[] | cdktf.IResolvable;
  /**
  * route block
  */
  readonly route?: IronicDeploymentNetworkRoute[] | cdktf.IResolvable;
}

export function ironicDeploymentNetworkToTerraform(struct?: IronicDeploymentNetworkOutputReference | IronicDeploymentNetwork): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    dns: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.dns),
    dns_search: cdktf.listMapper(cdktf.stringToTerraform, false)(struct!.dnsSearch),
    nic: cdktf.listMapper(ironicDeploymentNetworkNicToTerraform, true)(struct!.nic),
    bond: cdktf.listMapper(ironicDeploymentNetworkBondToTerraform, true)(struct!.bond),
    vlan: cdktf.listMapper(ironicDeploymentNetworkVlanToTerraform, true)(struct!.vlan),
    address: cdktf.listMapper(ironicDeploymentNetworkAddressToTerraform, true)(struct!.address),
    route: cdktf.listMapper(ironicDeploymentNetworkRouteToTerraform, true)(struct!.route),
  }
}

export function ironicDeploymentNetworkToHclTerraform(struct?: IronicDeploymentNetworkOutputReference | IronicDeploymentNetwork): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    dns: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.dns),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
    dns_search: {
      value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(struct!.dnsSearch),
      isBlock: false,
      type: "list",
      storageClassType: "stringList",
    },
    nic: {
      value: cdktf.listMapperHcl(ironicDeploymentNetworkNicToHclTerraform, true)(struct!.nic),
      isBlock: true,
      type: "list",
      storageClassType: "IronicDeploymentNetworkNicList",
    },
    bond: {
      value: cdktf.listMapperHcl(ironicDeploymentNetworkBondToHclTerraform, true)(struct!.bond),
      isBlock: true,
      type: "list",
      storageClassType: "IronicDeploymentNetworkBondList",
    },
    vlan: {
      value: cdktf.listMapperHcl(ironicDeploymentNetworkVlanToHclTerraform, true)(struct!.vlan),
      isBlock: true,
      type: "list",
      storageClassType: "IronicDeploymentNetworkVlanList",
    },
    address: {
      value: cdktf.listMapperHcl(ironicDeploymentNetworkAddressToHclTerraform, true)(struct!.address),
      isBlock: true,
      type: "list",
      storageClassType: "IronicDeploymentNetworkAddressList",
    },
    route: {
      value: cdktf.listMapperHcl(ironicDeploymentNetworkRouteToHclTerraform, true)(struct!.route),
      isBlock: true,
      type: "list",
      storageClassType: "IronicDeploymentNetworkRouteList",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentNetworkOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicDeploymentNetwork | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._dns !== undefined) {
      hasAnyValues = true;
      internalValueResult.dns = this._dns;
    }
    if (this._dnsSearch !== undefined) {
      hasAnyValues = true;
      internalValueResult.dnsSearch = this._dnsSearch;
    }
    if (this._nic?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.nic = this._nic?.internalValue;
    }
    if (this._bond?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.bond = this._bond?.internalValue;
    }
    if (this._vlan?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.vlan = this._vlan?.internalValue;
    }
    if (this._address?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.address = this._address?.internalValue;
    }
    if (this._route?.internalValue !== undefined) {
      hasAnyValues = true;
      internalValueResult.route = this._route?.internalValue;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentNetwork | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._dns = undefined;
      this._dnsSearch = undefined;
      this._nic.internalValue = undefined;
      this._bond.internalValue = undefined;
      this._vlan.internalValue = undefined;
      this._address.internalValue = undefined;
      this._route.internalValue = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._dns = value.dns;
      this._dnsSearch = value.dnsSearch;
      this._nic.internalValue = value.nic;
      this._bond.internalValue = value.bond;
      this._vlan.internalValue = value.vlan;
      this._address.internalValue = value.address;
      this._route.internalValue = value.route;
    }
  }

  private _dns?: string[];
  public get dns() {
    return this.getListAttribute('dns');
  }
  public set dns(value: string[]) {
    this._dns = value;
  }
  public resetDns() {
    this._dns = undefined;
  }
  public get dnsInput() {
    return this._dns;
  }

  private _dnsSearch?: string[];
  public get dnsSearch() {
    return this.getListAttribute('dns_search');
  }
  public set dnsSearch(value: string[]) {
    this._dnsSearch = value;
  }
  public resetDnsSearch() {
    this._dnsSearch = undefined;
  }
  public get dnsSearchInput() {
    return this._dnsSearch;
  }

  private _nic = new IronicDeploymentNetworkNicList(this, "nic", false);
  public get nic() {
    return this._nic;
  }
  public putNic(value: IronicDeploymentNetworkNic[] | cdktf.IResolvable) {
    this._nic.internalValue = value;
  }
  public resetNic() {
    this._nic.internalValue = undefined;
  }
  public get nicInput() {
    return this._nic.internalValue;
  }

  private _bond = new IronicDeploymentNetworkBondList(this, "bond", false);
  public get bond() {
    return this._bond;
  }
  public putBond(value: IronicDeploymentNetworkBond[] | cdktf.IResolvable) {
    this._bond.internalValue = value;
  }
  public resetBond() {
    this._bond.internalValue = undefined;
  }
  public get bondInput() {
    return this._bond.internalValue;
  }

  private _vlan = new IronicDeploymentNetworkVlanList(this, "vlan", false);
  public get vlan() {
    return this._vlan;
  }
  public putVlan(value: IronicDeploymentNetworkVlan[] | cdktf.IResolvable) {
    this._vlan.internalValue = value;
  }
  public resetVlan() {
    this._vlan.internalValue = undefined;
  }
  public get vlanInput() {
    return this._vlan.internalValue;
  }

  private _address = new IronicDeploymentNetworkAddressList(this, "address", false);
  public get address() {
    return this._address;
  }
  public putAddress(value: IronicDeploymentNetworkAddress[] | cdktf.IResolvable) {
    this._address.internalValue = value;
  }
  public resetAddress() {
    this._address.internalValue = undefined;
  }
  public get addressInput() {
    return this._address.internalValue;
  }

  private _route = new IronicDeploymentNetworkRouteList(this, "route", false);
  public get route() {
    return this._route;
  }
  public putRoute(value: IronicDeploymentNetworkRoute[] | cdktf.IResolvable) {
    this._route.internalValue = value;
  }
  public resetRoute() {
    this._route.internalValue = undefined;
  }
  public get routeInput() {
    return this._route.internalValue;
  }
}
export interface IronicDeploymentRescue {
  /**
  * Password for logging in to the ramdisk. It is kept out of plan and state.
  */
  readonly passwordWo: string;
  /**
  * Change it to boot the ramdisk again with the current `password_wo`.
  */
  readonly passwordWoVersion?: number;
}

export function ironicDeploymentRescueToTerraform(struct?: IronicDeploymentRescueOutputReference | IronicDeploymentRescue): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    password_wo: cdktf.stringToTerraform(struct!.passwordWo),
    password_wo_version: cdktf.numberToTerraform(struct!.passwordWoVersion),
  }
}

export function ironicDeploymentRescueToHclTerraform(struct?: IronicDeploymentRescueOutputReference | IronicDeploymentRescue): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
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
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentRescueOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicDeploymentRescue | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._passwordWo !== undefined) {
      hasAnyValues = true;
      internalValueResult.passwordWo = this._passwordWo;
    }
    if (this._passwordWoVersion !== undefined) {
      hasAnyValues = true;
      internalValueResult.passwordWoVersion = this._passwordWoVersion;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentRescue | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._passwordWo = undefined;
      this._passwordWoVersion = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._passwordWo = value.passwordWo;
      this._passwordWoVersion = value.passwordWoVersion;
    }
  }

  private _passwordWo?: string;
  public get passwordWo() {
    return this.getStringAttribute('password_wo');
  }
  public set passwordWo(value: string) {
    this._passwordWo = value;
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
}
export interface IronicDeploymentReady {
  /**
  * `host:port`, which must accept a connection.
  */
  readonly tcp?: string;
  /**
  * It must answer a GET with a status from 200 to 299. It is kept on the node's record, so it must hold no secret.
  */
  readonly url?: string;
  /**
  * CA certificate for `url`, as PEM text.
  */
  readonly caCert?: string;
  /**
  * Accepts any certificate from `url`.
  */
  readonly insecure?: boolean | cdktf.IResolvable;
  /**
  * How long the system may take to answer, such as "45m". Twenty minutes by default.
  */
  readonly timeout?: string;
}

export function ironicDeploymentReadyToTerraform(struct?: IronicDeploymentReadyOutputReference | IronicDeploymentReady): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    tcp: cdktf.stringToTerraform(struct!.tcp),
    url: cdktf.stringToTerraform(struct!.url),
    ca_cert: cdktf.stringToTerraform(struct!.caCert),
    insecure: cdktf.booleanToTerraform(struct!.insecure),
    timeout: cdktf.stringToTerraform(struct!.timeout),
  }
}

export function ironicDeploymentReadyToHclTerraform(struct?: IronicDeploymentReadyOutputReference | IronicDeploymentReady): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    tcp: {
      value: cdktf.stringToHclTerraform(struct!.tcp),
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
    ca_cert: {
      value: cdktf.stringToHclTerraform(struct!.caCert),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    insecure: {
      value: cdktf.booleanToHclTerraform(struct!.insecure),
      isBlock: false,
      type: "simple",
      storageClassType: "boolean",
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

export class IronicDeploymentReadyOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicDeploymentReady | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._tcp !== undefined) {
      hasAnyValues = true;
      internalValueResult.tcp = this._tcp;
    }
    if (this._url !== undefined) {
      hasAnyValues = true;
      internalValueResult.url = this._url;
    }
    if (this._caCert !== undefined) {
      hasAnyValues = true;
      internalValueResult.caCert = this._caCert;
    }
    if (this._insecure !== undefined) {
      hasAnyValues = true;
      internalValueResult.insecure = this._insecure;
    }
    if (this._timeout !== undefined) {
      hasAnyValues = true;
      internalValueResult.timeout = this._timeout;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentReady | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._tcp = undefined;
      this._url = undefined;
      this._caCert = undefined;
      this._insecure = undefined;
      this._timeout = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._tcp = value.tcp;
      this._url = value.url;
      this._caCert = value.caCert;
      this._insecure = value.insecure;
      this._timeout = value.timeout;
    }
  }

  private _tcp?: string;
  public get tcp() {
    return this.getStringAttribute('tcp');
  }
  public set tcp(value: string) {
    this._tcp = value;
  }
  public resetTcp() {
    this._tcp = undefined;
  }
  public get tcpInput() {
    return this._tcp;
  }

  private _url?: string;
  public get url() {
    return this.getStringAttribute('url');
  }
  public set url(value: string) {
    this._url = value;
  }
  public resetUrl() {
    this._url = undefined;
  }
  public get urlInput() {
    return this._url;
  }

  private _caCert?: string;
  public get caCert() {
    return this.getStringAttribute('ca_cert');
  }
  public set caCert(value: string) {
    this._caCert = value;
  }
  public resetCaCert() {
    this._caCert = undefined;
  }
  public get caCertInput() {
    return this._caCert;
  }

  private _insecure?: boolean | cdktf.IResolvable;
  public get insecure() {
    return this.getBooleanAttribute('insecure');
  }
  public set insecure(value: boolean | cdktf.IResolvable) {
    this._insecure = value;
  }
  public resetInsecure() {
    this._insecure = undefined;
  }
  public get insecureInput() {
    return this._insecure;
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
export interface IronicDeploymentRollout {
  /**
  * Its name, which holds across all workspaces on one Ironic.
  */
  readonly group: string;
  /**
  * How many members may be down at once. One by default.
  */
  readonly maxUnavailable?: number;
}

export function ironicDeploymentRolloutToTerraform(struct?: IronicDeploymentRolloutOutputReference | IronicDeploymentRollout): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  return {
    group: cdktf.stringToTerraform(struct!.group),
    max_unavailable: cdktf.numberToTerraform(struct!.maxUnavailable),
  }
}

export function ironicDeploymentRolloutToHclTerraform(struct?: IronicDeploymentRolloutOutputReference | IronicDeploymentRollout): any {
  if (!cdktf.canInspect(struct) || cdktf.Tokenization.isResolvable(struct)) { return struct; }
  if (cdktf.isComplexElement(struct)) {
    throw new Error("A complex element was used as configuration, this is not supported: https://cdk.tf/complex-object-as-configuration");
  }
  const attrs = {
    group: {
      value: cdktf.stringToHclTerraform(struct!.group),
      isBlock: false,
      type: "simple",
      storageClassType: "string",
    },
    max_unavailable: {
      value: cdktf.numberToHclTerraform(struct!.maxUnavailable),
      isBlock: false,
      type: "simple",
      storageClassType: "number",
    },
  };

  return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined));
}

export class IronicDeploymentRolloutOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicDeploymentRollout | undefined {
    let hasAnyValues = this.isEmptyObject;
    const internalValueResult: any = {};
    if (this._group !== undefined) {
      hasAnyValues = true;
      internalValueResult.group = this._group;
    }
    if (this._maxUnavailable !== undefined) {
      hasAnyValues = true;
      internalValueResult.maxUnavailable = this._maxUnavailable;
    }
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentRollout | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._group = undefined;
      this._maxUnavailable = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._group = value.group;
      this._maxUnavailable = value.maxUnavailable;
    }
  }

  private _group?: string;
  public get group() {
    return this.getStringAttribute('group');
  }
  public set group(value: string) {
    this._group = value;
  }
  public get groupInput() {
    return this._group;
  }

  private _maxUnavailable?: number;
  public get maxUnavailable() {
    return this.getNumberAttribute('max_unavailable');
  }
  public set maxUnavailable(value: number) {
    this._maxUnavailable = value;
  }
  public resetMaxUnavailable() {
    this._maxUnavailable = undefined;
  }
  public get maxUnavailableInput() {
    return this._maxUnavailable;
  }
}
export interface IronicDeploymentDrain {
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

export function ironicDeploymentDrainToTerraform(struct?: IronicDeploymentDrainOutputReference | IronicDeploymentDrain): any {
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

export function ironicDeploymentDrainToHclTerraform(struct?: IronicDeploymentDrainOutputReference | IronicDeploymentDrain): any {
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

export class IronicDeploymentDrainOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicDeploymentDrain | undefined {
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

  public set internalValue(value: IronicDeploymentDrain | undefined) {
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
export interface IronicDeploymentTimeouts {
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

export function ironicDeploymentTimeoutsToTerraform(struct?: IronicDeploymentTimeoutsOutputReference | IronicDeploymentTimeouts): any {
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

export function ironicDeploymentTimeoutsToHclTerraform(struct?: IronicDeploymentTimeoutsOutputReference | IronicDeploymentTimeouts): any {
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

export class IronicDeploymentTimeoutsOutputReference extends cdktf.ComplexObject {
  private isEmptyObject = false;

  /**
  * @param terraformResource The parent resource
  * @param terraformAttribute The attribute on the parent resource this class is referencing
  */
  public constructor(terraformResource: cdktf.IInterpolatingParent, terraformAttribute: string) {
    super(terraformResource, terraformAttribute, false, 0);
  }

  public get internalValue(): IronicDeploymentTimeouts | undefined {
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

  public set internalValue(value: IronicDeploymentTimeouts | undefined) {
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
* Represents a `ironic_deployment`
*/
export class IronicDeployment extends cdktf.TerraformResource {

  public static readonly tfResourceType = "ironic_deployment";

  /**
  * Generates CDKTF code for importing a IronicDeployment resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicDeployment to import
  * @param importFromId The id of the existing IronicDeployment that should be imported.
  * @param provider? Optional instance of the provider where the IronicDeployment to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic_deployment", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic_deployment` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicDeploymentConfig
  */
  public constructor(scope: Construct, id: string, config: IronicDeploymentConfig) {
    super(scope, id, {
      terraformResourceType: 'ironic_deployment',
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
    this._nodeUuid = config.nodeUuid;
    this._name = config.name;
    this._instanceInfo = config.instanceInfo;
    this._deploySteps = config.deploySteps;
    this._hostname = config.hostname;
    this._sshAuthorizedKeys = config.sshAuthorizedKeys;
    this._userData = config.userData;
    this._userDataWo = config.userDataWo;
    this._userDataWoVersion = config.userDataWoVersion;
    this._userDataUrl = config.userDataUrl;
    this._userDataUrlCaCert = config.userDataUrlCaCert;
    this._userDataUrlHeaders = config.userDataUrlHeaders;
    this._userDataUrlInsecure = config.userDataUrlInsecure;
    this._metadata = config.metadata;
    this._networkData = config.networkData;
    this._vendorData = config.vendorData;
    this._vifs = config.vifs;
    this._protected = config.protected;
    this._onChange = config.onChange;
    this._onDestroy = config.onDestroy;
    this._image.internalValue = config.image;
    this._network.internalValue = config.network;
    this._rescue.internalValue = config.rescue;
    this._ready.internalValue = config.ready;
    this._rollout.internalValue = config.rollout;
    this._drain.internalValue = config.drain;
    this._timeouts.internalValue = config.timeouts;
  }

  public get id() {
    return this.getStringAttribute('id');
  }

  private _nodeUuid?: string;
  public get nodeUuid() {
    return this.getStringAttribute('node_uuid');
  }
  public set nodeUuid(value: string) {
    this._nodeUuid = value;
  }
  public get nodeUuidInput() {
    return this._nodeUuid;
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

  private _instanceInfo?: { [key: string]: any };
  public get instanceInfo() {
    return this.getAnyMapAttribute('instance_info');
  }
  public set instanceInfo(value: { [key: string]: any }) {
    this._instanceInfo = value;
  }
  public resetInstanceInfo() {
    this._instanceInfo = undefined;
  }
  public get instanceInfoInput() {
    return this._instanceInfo;
  }

  private _deploySteps?: string;
  public get deploySteps() {
    return this.getStringAttribute('deploy_steps');
  }
  public set deploySteps(value: string) {
    this._deploySteps = value;
  }
  public resetDeploySteps() {
    this._deploySteps = undefined;
  }
  public get deployStepsInput() {
    return this._deploySteps;
  }

  private _hostname?: string;
  public get hostname() {
    return this.getStringAttribute('hostname');
  }
  public set hostname(value: string) {
    this._hostname = value;
  }
  public resetHostname() {
    this._hostname = undefined;
  }
  public get hostnameInput() {
    return this._hostname;
  }

  private _sshAuthorizedKeys?: string[];
  public get sshAuthorizedKeys() {
    return this.getListAttribute('ssh_authorized_keys');
  }
  public set sshAuthorizedKeys(value: string[]) {
    this._sshAuthorizedKeys = value;
  }
  public resetSshAuthorizedKeys() {
    this._sshAuthorizedKeys = undefined;
  }
  public get sshAuthorizedKeysInput() {
    return this._sshAuthorizedKeys;
  }

  public get addresses() {
    return this.getListAttribute('addresses');
  }

  private _userData?: string;
  public get userData() {
    return this.getStringAttribute('user_data');
  }
  public set userData(value: string) {
    this._userData = value;
  }
  public resetUserData() {
    this._userData = undefined;
  }
  public get userDataInput() {
    return this._userData;
  }

  private _userDataWo?: string;
  public get userDataWo() {
    return this.getStringAttribute('user_data_wo');
  }
  public set userDataWo(value: string) {
    this._userDataWo = value;
  }
  public resetUserDataWo() {
    this._userDataWo = undefined;
  }
  public get userDataWoInput() {
    return this._userDataWo;
  }

  private _userDataWoVersion?: number;
  public get userDataWoVersion() {
    return this.getNumberAttribute('user_data_wo_version');
  }
  public set userDataWoVersion(value: number) {
    this._userDataWoVersion = value;
  }
  public resetUserDataWoVersion() {
    this._userDataWoVersion = undefined;
  }
  public get userDataWoVersionInput() {
    return this._userDataWoVersion;
  }

  private _userDataUrl?: string;
  public get userDataUrl() {
    return this.getStringAttribute('user_data_url');
  }
  public set userDataUrl(value: string) {
    this._userDataUrl = value;
  }
  public resetUserDataUrl() {
    this._userDataUrl = undefined;
  }
  public get userDataUrlInput() {
    return this._userDataUrl;
  }

  private _userDataUrlCaCert?: string;
  public get userDataUrlCaCert() {
    return this.getStringAttribute('user_data_url_ca_cert');
  }
  public set userDataUrlCaCert(value: string) {
    this._userDataUrlCaCert = value;
  }
  public resetUserDataUrlCaCert() {
    this._userDataUrlCaCert = undefined;
  }
  public get userDataUrlCaCertInput() {
    return this._userDataUrlCaCert;
  }

  private _userDataUrlHeaders?: { [key: string]: string };
  public get userDataUrlHeaders() {
    return this.getStringMapAttribute('user_data_url_headers');
  }
  public set userDataUrlHeaders(value: { [key: string]: string }) {
    this._userDataUrlHeaders = value;
  }
  public resetUserDataUrlHeaders() {
    this._userDataUrlHeaders = undefined;
  }
  public get userDataUrlHeadersInput() {
    return this._userDataUrlHeaders;
  }

  private _userDataUrlInsecure?: boolean | cdktf.IResolvable;
  public get userDataUrlInsecure() {
    return this.getBooleanAttribute('user_data_url_insecure');
  }
  public set userDataUrlInsecure(value: boolean | cdktf.IResolvable) {
    this._userDataUrlInsecure = value;
  }
  public resetUserDataUrlInsecure() {
    this._userDataUrlInsecure = undefined;
  }
  public get userDataUrlInsecureInput() {
    return this._userDataUrlInsecure;
  }

  private _metadata?: { [key: string]: any };
  public get metadata() {
    return this.getAnyMapAttribute('metadata');
  }
  public set metadata(value: { [key: string]: any }) {
    this._metadata = value;
  }
  public resetMetadata() {
    this._metadata = undefined;
  }
  public get metadataInput() {
    return this._metadata;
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

  private _vendorData?: { [key: string]: any };
  public get vendorData() {
    return this.getAnyMapAttribute('vendor_data');
  }
  public set vendorData(value: { [key: string]: any }) {
    this._vendorData = value;
  }
  public resetVendorData() {
    this._vendorData = undefined;
  }
  public get vendorDataInput() {
    return this._vendorData;
  }

  private _vifs?: string[];
  public get vifs() {
    return this.getListAttribute('vifs');
  }
  public set vifs(value: string[]) {
    this._vifs = value;
  }
  public resetVifs() {
    this._vifs = undefined;
  }
  public get vifsInput() {
    return this._vifs;
  }

  private _protected?: boolean | cdktf.IResolvable;
  public get protected() {
    return this.getBooleanAttribute('protected');
  }
  public set protected(value: boolean | cdktf.IResolvable) {
    this._protected = value;
  }
  public resetProtected() {
    this._protected = undefined;
  }
  public get protectedInput() {
    return this._protected;
  }

  private _onChange?: string;
  public get onChange(): string {
    return this.getStringAttribute('on_change');
  }
  public set onChange(value: 'rebuild_for_image' | 'rebuild' | 'reinstall') {
    this._onChange = value;
  }
  public resetOnChange() {
    this._onChange = undefined;
  }
  public get onChangeInput() {
    return this._onChange;
  }

  private _onDestroy?: string;
  public get onDestroy(): string {
    return this.getStringAttribute('on_destroy');
  }
  public set onDestroy(value: 'undeploy' | 'keep') {
    this._onDestroy = value;
  }
  public resetOnDestroy() {
    this._onDestroy = undefined;
  }
  public get onDestroyInput() {
    return this._onDestroy;
  }

  public get pending() {
    return this.getListAttribute('pending');
  }

  public get provisionState() {
    return this.getStringAttribute('provision_state');
  }

  public get lastError() {
    return this.getStringAttribute('last_error');
  }

  public get systemId() {
    return this.getStringAttribute('system_id');
  }

  public get operations() {
    return this.getListAttribute('operations');
  }

  private _effects = new IronicDeploymentEffectsList(this, "effects", false);
  public get effects() {
    return this._effects;
  }

  private _refusal = new IronicDeploymentRefusalOutputReference(this, "refusal");
  public get refusal() {
    return this._refusal;
  }

  public get replaceWarning() {
    return this.getStringAttribute('replace_warning');
  }

  private _image = new IronicDeploymentImageOutputReference(this, "image");
  public get image() {
    return this._image;
  }
  public putImage(value: IronicDeploymentImage) {
    this._image.internalValue = value;
  }
  public resetImage() {
    this._image.internalValue = undefined;
  }
  public get imageInput() {
    return this._image.internalValue;
  }

  private _network = new IronicDeploymentNetworkOutputReference(this, "network");
  public get network() {
    return this._network;
  }
  public putNetwork(value: IronicDeploymentNetwork) {
    this._network.internalValue = value;
  }
  public resetNetwork() {
    this._network.internalValue = undefined;
  }
  public get networkInput() {
    return this._network.internalValue;
  }

  private _rescue = new IronicDeploymentRescueOutputReference(this, "rescue");
  public get rescue() {
    return this._rescue;
  }
  public putRescue(value: IronicDeploymentRescue) {
    this._rescue.internalValue = value;
  }
  public resetRescue() {
    this._rescue.internalValue = undefined;
  }
  public get rescueInput() {
    return this._rescue.internalValue;
  }

  private _ready = new IronicDeploymentReadyOutputReference(this, "ready");
  public get ready() {
    return this._ready;
  }
  public putReady(value: IronicDeploymentReady) {
    this._ready.internalValue = value;
  }
  public resetReady() {
    this._ready.internalValue = undefined;
  }
  public get readyInput() {
    return this._ready.internalValue;
  }

  private _rollout = new IronicDeploymentRolloutOutputReference(this, "rollout");
  public get rollout() {
    return this._rollout;
  }
  public putRollout(value: IronicDeploymentRollout) {
    this._rollout.internalValue = value;
  }
  public resetRollout() {
    this._rollout.internalValue = undefined;
  }
  public get rolloutInput() {
    return this._rollout.internalValue;
  }

  private _drain = new IronicDeploymentDrainOutputReference(this, "drain");
  public get drain() {
    return this._drain;
  }
  public putDrain(value: IronicDeploymentDrain) {
    this._drain.internalValue = value;
  }
  public resetDrain() {
    this._drain.internalValue = undefined;
  }
  public get drainInput() {
    return this._drain.internalValue;
  }

  private _timeouts = new IronicDeploymentTimeoutsOutputReference(this, "timeouts");
  public get timeouts() {
    return this._timeouts;
  }
  public putTimeouts(value: IronicDeploymentTimeouts) {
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
      node_uuid: cdktf.stringToTerraform(this._nodeUuid),
      name: cdktf.stringToTerraform(this._name),
      instance_info: cdktf.anyToTerraform(this._instanceInfo),
      deploy_steps: cdktf.stringToTerraform(this._deploySteps),
      hostname: cdktf.stringToTerraform(this._hostname),
      ssh_authorized_keys: cdktf.listMapper(cdktf.stringToTerraform, false)(this._sshAuthorizedKeys),
      user_data: cdktf.stringToTerraform(this._userData),
      user_data_wo: cdktf.stringToTerraform(this._userDataWo),
      user_data_wo_version: cdktf.numberToTerraform(this._userDataWoVersion),
      user_data_url: cdktf.stringToTerraform(this._userDataUrl),
      user_data_url_ca_cert: cdktf.stringToTerraform(this._userDataUrlCaCert),
      user_data_url_headers: cdktf.hashMapper(cdktf.stringToTerraform)(this._userDataUrlHeaders),
      user_data_url_insecure: cdktf.booleanToTerraform(this._userDataUrlInsecure),
      metadata: cdktf.anyToTerraform(this._metadata),
      network_data: cdktf.anyToTerraform(this._networkData),
      vendor_data: cdktf.anyToTerraform(this._vendorData),
      vifs: cdktf.listMapper(cdktf.stringToTerraform, false)(this._vifs),
      protected: cdktf.booleanToTerraform(this._protected),
      on_change: cdktf.stringToTerraform(this._onChange),
      on_destroy: cdktf.stringToTerraform(this._onDestroy),
      image: ironicDeploymentImageToTerraform(this._image.internalValue),
      network: ironicDeploymentNetworkToTerraform(this._network.internalValue),
      rescue: ironicDeploymentRescueToTerraform(this._rescue.internalValue),
      ready: ironicDeploymentReadyToTerraform(this._ready.internalValue),
      rollout: ironicDeploymentRolloutToTerraform(this._rollout.internalValue),
      drain: ironicDeploymentDrainToTerraform(this._drain.internalValue),
      timeouts: ironicDeploymentTimeoutsToTerraform(this._timeouts.internalValue),
    };
  }

  protected override synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      node_uuid: {
        value: cdktf.stringToHclTerraform(this._nodeUuid),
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
      instance_info: {
        value: objectToHcl(this._instanceInfo),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      deploy_steps: {
        value: cdktf.stringToHclTerraform(this._deploySteps),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      hostname: {
        value: cdktf.stringToHclTerraform(this._hostname),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      ssh_authorized_keys: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._sshAuthorizedKeys),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      user_data: {
        value: cdktf.stringToHclTerraform(this._userData),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      user_data_wo: {
        value: cdktf.stringToHclTerraform(this._userDataWo),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      user_data_wo_version: {
        value: cdktf.numberToHclTerraform(this._userDataWoVersion),
        isBlock: false,
        type: "simple",
        storageClassType: "number",
      },
      user_data_url: {
        value: cdktf.stringToHclTerraform(this._userDataUrl),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      user_data_url_ca_cert: {
        value: cdktf.stringToHclTerraform(this._userDataUrlCaCert),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      user_data_url_headers: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._userDataUrlHeaders),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      user_data_url_insecure: {
        value: cdktf.booleanToHclTerraform(this._userDataUrlInsecure),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      metadata: {
        value: objectToHcl(this._metadata),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      network_data: {
        value: objectToHcl(this._networkData),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      vendor_data: {
        value: objectToHcl(this._vendorData),
        isBlock: false,
        type: "map",
        storageClassType: "anyMap",
      },
      vifs: {
        value: cdktf.listMapperHcl(cdktf.stringToHclTerraform, false)(this._vifs),
        isBlock: false,
        type: "list",
        storageClassType: "stringList",
      },
      protected: {
        value: cdktf.booleanToHclTerraform(this._protected),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      on_change: {
        value: cdktf.stringToHclTerraform(this._onChange),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      on_destroy: {
        value: cdktf.stringToHclTerraform(this._onDestroy),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      image: {
        value: ironicDeploymentImageToHclTerraform(this._image.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicDeploymentImageList",
      },
      network: {
        value: ironicDeploymentNetworkToHclTerraform(this._network.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicDeploymentNetworkList",
      },
      rescue: {
        value: ironicDeploymentRescueToHclTerraform(this._rescue.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicDeploymentRescueList",
      },
      ready: {
        value: ironicDeploymentReadyToHclTerraform(this._ready.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicDeploymentReadyList",
      },
      rollout: {
        value: ironicDeploymentRolloutToHclTerraform(this._rollout.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicDeploymentRolloutList",
      },
      drain: {
        value: ironicDeploymentDrainToHclTerraform(this._drain.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicDeploymentDrainList",
      },
      timeouts: {
        value: ironicDeploymentTimeoutsToHclTerraform(this._timeouts.internalValue),
        isBlock: true,
        type: "list",
        storageClassType: "IronicDeploymentTimeoutsList",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
