// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';
import { objectToHcl } from '../hcl-output';

export interface IronicDeploymentConfig extends cdktf.TerraformMetaArguments {
  /**
  * UUID or name of the node to install on.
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
  * User data for the config drive. It is stored in the state.
  */
  readonly userData?: string;
  /**
  * User data, kept out of plan and state.
  */
  readonly userDataWo?: string;
  /**
  * Change it to install again with the current `user_data_wo`.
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
  * Network data for the config drive.
  */
  readonly networkData?: { [key: string]: any };
  /**
  * Vendor data for the config drive. Needs API 1.59.
  */
  readonly vendorData?: { [key: string]: any };
  /**
  * Makes Ironic, and this provider, refuse to undeploy or rebuild the node.
  */
  readonly protected?: boolean | cdktf.IResolvable;
  /**
  * How a new image or config drive is installed. `replace` destroys the resource and creates it again. `reinstall` checks, undeploys, cleans and deploys within one update. `rebuild` checks, and writes over the root disk.
  */
  readonly onChange?: string;
  /**
  * `undeploy` erases the system. `keep` leaves it running, and is the default after import.
  */
  readonly onDestroy?: string;
  /**
  * image block
  */
  readonly image?: IronicDeploymentImage;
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
  * `false` skips the look for the image and its checksum file before a running system is erased.
  */
  readonly verify?: boolean | cdktf.IResolvable;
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
    return hasAnyValues ? internalValueResult : undefined;
  }

  public set internalValue(value: IronicDeploymentImage | undefined) {
    if (value === undefined) {
      this.isEmptyObject = false;
      this._url = undefined;
      this._checksum = undefined;
      this._format = undefined;
      this._verify = undefined;
    }
    else {
      this.isEmptyObject = Object.keys(value).length === 0;
      this._url = value.url;
      this._checksum = value.checksum;
      this._format = value.format;
      this._verify = value.verify;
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
    this._protected = config.protected;
    this._onChange = config.onChange;
    this._onDestroy = config.onDestroy;
    this._image.internalValue = config.image;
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
  public get onChange() {
    return this.getStringAttribute('on_change');
  }
  public set onChange(value: string) {
    this._onChange = value;
  }
  public resetOnChange() {
    this._onChange = undefined;
  }
  public get onChangeInput() {
    return this._onChange;
  }

  private _onDestroy?: string;
  public get onDestroy() {
    return this.getStringAttribute('on_destroy');
  }
  public set onDestroy(value: string) {
    this._onDestroy = value;
  }
  public resetOnDestroy() {
    this._onDestroy = undefined;
  }
  public get onDestroyInput() {
    return this._onDestroy;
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
      protected: cdktf.booleanToTerraform(this._protected),
      on_change: cdktf.stringToTerraform(this._onChange),
      on_destroy: cdktf.stringToTerraform(this._onDestroy),
      image: ironicDeploymentImageToTerraform(this._image.internalValue),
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
