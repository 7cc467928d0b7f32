// Generated from the provider's schema by `npm run bindings`. Do not edit.

import { Construct } from 'constructs';
import * as cdktf from 'cdktf';

export interface IronicProviderConfig {
  /**
  * Ironic's endpoint, with or without `/v1`. Defaults to `IRONIC_ENDPOINT`, or else to the cloud's endpoint or Keystone's catalog.
  */
  readonly url?: string;
  /**
  * API version to send. A request that needs a later one uses that. Defaults to `IRONIC_MICROVERSION`, or else is negotiated.
  */
  readonly microversion?: string;
  /**
  * Endpoint of the inspector service, for `ironic_introspection`. Defaults to `IRONIC_INSPECTOR_ENDPOINT`. Without one, Ironic's own inventory is read.
  */
  readonly inspector?: string;
  /**
  * User name for the inspector. Defaults to `INSPECTOR_HTTP_BASIC_USERNAME`.
  */
  readonly inspectorUsername?: string;
  /**
  * Password for the inspector. Defaults to `INSPECTOR_HTTP_BASIC_PASSWORD`.
  */
  readonly inspectorPassword?: string;
  /**
  * Seconds to wait for the API and a conductor, at the start and during an outage, and for a plugin to answer. Defaults to 60.
  */
  readonly timeout?: number;
  /**
  * `noauth`, `http_basic` or `keystone`, which takes its credentials from `cloud` or the `OS_*` variables. Defaults to `IRONIC_AUTH_STRATEGY`, or else follows from the credentials given.
  */
  readonly authStrategy?: 'noauth' | 'http_basic' | 'keystone';
  /**
  * User name for `http_basic`. Defaults to `IRONIC_HTTP_BASIC_USERNAME`.
  */
  readonly ironicUsername?: string;
  /**
  * Password for `http_basic`. Defaults to `IRONIC_HTTP_BASIC_PASSWORD`.
  */
  readonly ironicPassword?: string;
  /**
  * Entry of `clouds.yaml` to connect with. Defaults to `OS_CLOUD` when no URL is set or `auth_strategy` is `keystone`.
  */
  readonly cloud?: string;
  /**
  * CA certificates to trust instead of the system's: PEM text, or the path of a file. Defaults to `IRONIC_CA_CERT`.
  */
  readonly caCert?: string;
  /**
  * Client certificate to present: PEM text, or the path of a file.
  */
  readonly clientCert?: string;
  /**
  * Private key of `client_cert`: PEM text, or the path of a file.
  */
  readonly clientKey?: string;
  /**
  * Accepts any server certificate. Whoever is on the path can then read the credentials.
  */
  readonly insecure?: boolean | cdktf.IResolvable;
  /**
  * Puts back the records that Ironic has lost, without a boot. Or set `IRONIC_RESTORE`.
  */
  readonly restore?: boolean | cdktf.IResolvable;
  /**
  * Path of a JavaScript module with a step hook, or with a back end that takes Ironic's place. It runs inside the provider.
  */
  readonly plugin?: string;
  /**
  * Settings that the plugin is given.
  */
  readonly pluginConfig?: { [key: string]: string };
  /**
  * Alias name
  */
  readonly alias?: string;
}

/**
* Represents a `ironic`
*/
export class IronicProvider extends cdktf.TerraformProvider {

  public static readonly tfResourceType = "ironic";

  /**
  * Generates CDKTF code for importing a IronicProvider resource upon running "cdktf plan <stack-name>"
  * @param scope The scope in which to define this construct
  * @param importToId The construct id used in the generated config for the IronicProvider to import
  * @param importFromId The id of the existing IronicProvider that should be imported.
  * @param provider? Optional instance of the provider where the IronicProvider to import is found
  */
  public static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: cdktf.TerraformProvider) {
        return new cdktf.ImportableResource(scope, importToId, { terraformResourceType: "ironic", importId: importFromId, provider });
      }

  /**
  * Create a new `ironic` Resource
  *
  * @param scope The scope in which to define this construct
  * @param id The scoped construct ID. Must be unique amongst siblings in the same scope
  * @param options IronicProviderConfig = {}
  */
  public constructor(scope: Construct, id: string, config: IronicProviderConfig = {}) {
    super(scope, id, {
      terraformResourceType: 'ironic',
      terraformGeneratorMetadata: {
        providerName: 'ironic'
      },
      terraformProviderSource: 'terraform.local/local/ironic'
    });
    this._url = config.url;
    this._microversion = config.microversion;
    this._inspector = config.inspector;
    this._inspectorUsername = config.inspectorUsername;
    this._inspectorPassword = config.inspectorPassword;
    this._timeout = config.timeout;
    this._authStrategy = config.authStrategy;
    this._ironicUsername = config.ironicUsername;
    this._ironicPassword = config.ironicPassword;
    this._cloud = config.cloud;
    this._caCert = config.caCert;
    this._clientCert = config.clientCert;
    this._clientKey = config.clientKey;
    this._insecure = config.insecure;
    this._restore = config.restore;
    this._plugin = config.plugin;
    this._pluginConfig = config.pluginConfig;
    this._alias = config.alias;
  }

  private _url?: string;
  public get url() {
    return this._url;
  }
  public set url(value: string | undefined) {
    this._url = value;
  }
  public resetUrl() {
    this._url = undefined;
  }
  public get urlInput() {
    return this._url;
  }

  private _microversion?: string;
  public get microversion() {
    return this._microversion;
  }
  public set microversion(value: string | undefined) {
    this._microversion = value;
  }
  public resetMicroversion() {
    this._microversion = undefined;
  }
  public get microversionInput() {
    return this._microversion;
  }

  private _inspector?: string;
  public get inspector() {
    return this._inspector;
  }
  public set inspector(value: string | undefined) {
    this._inspector = value;
  }
  public resetInspector() {
    this._inspector = undefined;
  }
  public get inspectorInput() {
    return this._inspector;
  }

  private _inspectorUsername?: string;
  public get inspectorUsername() {
    return this._inspectorUsername;
  }
  public set inspectorUsername(value: string | undefined) {
    this._inspectorUsername = value;
  }
  public resetInspectorUsername() {
    this._inspectorUsername = undefined;
  }
  public get inspectorUsernameInput() {
    return this._inspectorUsername;
  }

  private _inspectorPassword?: string;
  public get inspectorPassword() {
    return this._inspectorPassword;
  }
  public set inspectorPassword(value: string | undefined) {
    this._inspectorPassword = value;
  }
  public resetInspectorPassword() {
    this._inspectorPassword = undefined;
  }
  public get inspectorPasswordInput() {
    return this._inspectorPassword;
  }

  private _timeout?: number;
  public get timeout() {
    return this._timeout;
  }
  public set timeout(value: number | undefined) {
    this._timeout = value;
  }
  public resetTimeout() {
    this._timeout = undefined;
  }
  public get timeoutInput() {
    return this._timeout;
  }

  private _authStrategy?: string;
  public get authStrategy(): string | undefined {
    return this._authStrategy;
  }
  public set authStrategy(value: 'noauth' | 'http_basic' | 'keystone' | undefined) {
    this._authStrategy = value;
  }
  public resetAuthStrategy() {
    this._authStrategy = undefined;
  }
  public get authStrategyInput() {
    return this._authStrategy;
  }

  private _ironicUsername?: string;
  public get ironicUsername() {
    return this._ironicUsername;
  }
  public set ironicUsername(value: string | undefined) {
    this._ironicUsername = value;
  }
  public resetIronicUsername() {
    this._ironicUsername = undefined;
  }
  public get ironicUsernameInput() {
    return this._ironicUsername;
  }

  private _ironicPassword?: string;
  public get ironicPassword() {
    return this._ironicPassword;
  }
  public set ironicPassword(value: string | undefined) {
    this._ironicPassword = value;
  }
  public resetIronicPassword() {
    this._ironicPassword = undefined;
  }
  public get ironicPasswordInput() {
    return this._ironicPassword;
  }

  private _cloud?: string;
  public get cloud() {
    return this._cloud;
  }
  public set cloud(value: string | undefined) {
    this._cloud = value;
  }
  public resetCloud() {
    this._cloud = undefined;
  }
  public get cloudInput() {
    return this._cloud;
  }

  private _caCert?: string;
  public get caCert() {
    return this._caCert;
  }
  public set caCert(value: string | undefined) {
    this._caCert = value;
  }
  public resetCaCert() {
    this._caCert = undefined;
  }
  public get caCertInput() {
    return this._caCert;
  }

  private _clientCert?: string;
  public get clientCert() {
    return this._clientCert;
  }
  public set clientCert(value: string | undefined) {
    this._clientCert = value;
  }
  public resetClientCert() {
    this._clientCert = undefined;
  }
  public get clientCertInput() {
    return this._clientCert;
  }

  private _clientKey?: string;
  public get clientKey() {
    return this._clientKey;
  }
  public set clientKey(value: string | undefined) {
    this._clientKey = value;
  }
  public resetClientKey() {
    this._clientKey = undefined;
  }
  public get clientKeyInput() {
    return this._clientKey;
  }

  private _insecure?: boolean | cdktf.IResolvable;
  public get insecure() {
    return this._insecure;
  }
  public set insecure(value: boolean | cdktf.IResolvable | undefined) {
    this._insecure = value;
  }
  public resetInsecure() {
    this._insecure = undefined;
  }
  public get insecureInput() {
    return this._insecure;
  }

  private _restore?: boolean | cdktf.IResolvable;
  public get restore() {
    return this._restore;
  }
  public set restore(value: boolean | cdktf.IResolvable | undefined) {
    this._restore = value;
  }
  public resetRestore() {
    this._restore = undefined;
  }
  public get restoreInput() {
    return this._restore;
  }

  private _plugin?: string;
  public get plugin() {
    return this._plugin;
  }
  public set plugin(value: string | undefined) {
    this._plugin = value;
  }
  public resetPlugin() {
    this._plugin = undefined;
  }
  public get pluginInput() {
    return this._plugin;
  }

  private _pluginConfig?: { [key: string]: string };
  public get pluginConfig() {
    return this._pluginConfig;
  }
  public set pluginConfig(value: { [key: string]: string } | undefined) {
    this._pluginConfig = value;
  }
  public resetPluginConfig() {
    this._pluginConfig = undefined;
  }
  public get pluginConfigInput() {
    return this._pluginConfig;
  }

  private _alias?: string;
  public override get alias() {
    return this._alias;
  }
  public override set alias(value: string | undefined) {
    this._alias = value;
  }
  public resetAlias() {
    this._alias = undefined;
  }
  public get aliasInput() {
    return this._alias;
  }

  protected override synthesizeAttributes(): { [name: string]: any } {
    return {
      url: cdktf.stringToTerraform(this._url),
      microversion: cdktf.stringToTerraform(this._microversion),
      inspector: cdktf.stringToTerraform(this._inspector),
      inspector_username: cdktf.stringToTerraform(this._inspectorUsername),
      inspector_password: cdktf.stringToTerraform(this._inspectorPassword),
      timeout: cdktf.numberToTerraform(this._timeout),
      auth_strategy: cdktf.stringToTerraform(this._authStrategy),
      ironic_username: cdktf.stringToTerraform(this._ironicUsername),
      ironic_password: cdktf.stringToTerraform(this._ironicPassword),
      cloud: cdktf.stringToTerraform(this._cloud),
      ca_cert: cdktf.stringToTerraform(this._caCert),
      client_cert: cdktf.stringToTerraform(this._clientCert),
      client_key: cdktf.stringToTerraform(this._clientKey),
      insecure: cdktf.booleanToTerraform(this._insecure),
      restore: cdktf.booleanToTerraform(this._restore),
      plugin: cdktf.stringToTerraform(this._plugin),
      plugin_config: cdktf.hashMapper(cdktf.stringToTerraform)(this._pluginConfig),
      alias: cdktf.stringToTerraform(this._alias),
    };
  }

  protected override synthesizeHclAttributes(): { [name: string]: any } {
    const attrs = {
      url: {
        value: cdktf.stringToHclTerraform(this._url),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      microversion: {
        value: cdktf.stringToHclTerraform(this._microversion),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      inspector: {
        value: cdktf.stringToHclTerraform(this._inspector),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      inspector_username: {
        value: cdktf.stringToHclTerraform(this._inspectorUsername),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      inspector_password: {
        value: cdktf.stringToHclTerraform(this._inspectorPassword),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      timeout: {
        value: cdktf.numberToHclTerraform(this._timeout),
        isBlock: false,
        type: "simple",
        storageClassType: "number",
      },
      auth_strategy: {
        value: cdktf.stringToHclTerraform(this._authStrategy),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      ironic_username: {
        value: cdktf.stringToHclTerraform(this._ironicUsername),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      ironic_password: {
        value: cdktf.stringToHclTerraform(this._ironicPassword),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      cloud: {
        value: cdktf.stringToHclTerraform(this._cloud),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      ca_cert: {
        value: cdktf.stringToHclTerraform(this._caCert),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      client_cert: {
        value: cdktf.stringToHclTerraform(this._clientCert),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      client_key: {
        value: cdktf.stringToHclTerraform(this._clientKey),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      insecure: {
        value: cdktf.booleanToHclTerraform(this._insecure),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      restore: {
        value: cdktf.booleanToHclTerraform(this._restore),
        isBlock: false,
        type: "simple",
        storageClassType: "boolean",
      },
      plugin: {
        value: cdktf.stringToHclTerraform(this._plugin),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
      plugin_config: {
        value: cdktf.hashMapperHcl(cdktf.stringToHclTerraform)(this._pluginConfig),
        isBlock: false,
        type: "map",
        storageClassType: "stringMap",
      },
      alias: {
        value: cdktf.stringToHclTerraform(this._alias),
        isBlock: false,
        type: "simple",
        storageClassType: "string",
      },
    };

    return Object.fromEntries(Object.entries(attrs).filter(([_, value]) => value !== undefined && value.value !== undefined ))
  }
}
