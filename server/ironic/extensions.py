"""What `up` adds to Ironic for real servers. The lab's Ironic has none of it."""


def manage_ipmi_without_booting():
    """Ironic has no IPMI driver unless it has a way to boot. `fake` stands for none, and the provider says so."""
    from ironic.drivers import generic, ipmi
    from ironic.drivers.modules import fake

    inherited = generic.GenericHardware.supported_boot_interfaces.fget
    ipmi.IPMIHardware.supported_boot_interfaces = property(lambda self: [*inherited(self), fake.FakeBoot])


def offer_media_over_https():
    """OpenBMC refuses a boot ISO over HTTP, and other BMCs a certificate that they do not know. So HTTPS comes second."""
    from ironic.conf import CONF
    from oslo_config import cfg
    from sushy.exceptions import BadRequestError
    from sushy.resources.manager.virtual_media import VirtualMedia

    CONF.register_opt(cfg.StrOpt("https_url"), group="up")
    insert = VirtualMedia.insert_media

    def insert_either(self, image, *args, **options):
        try:
            return insert(self, image, *args, **options)
        except BadRequestError:
            if not CONF.up.https_url or not image.startswith(CONF.deploy.http_url):
                raise
            return insert(self, CONF.up.https_url + image.removeprefix(CONF.deploy.http_url), *args, **options)

    VirtualMedia.insert_media = insert_either


def send_bios_settings(task, settings):
    import sushy
    from ironic.drivers.modules.redfish.utils import get_system

    task.driver.bios._validate_and_convert_settings(task, settings)
    wanted = {setting["name"]: setting["value"] for setting in settings}
    bios = get_system(task.node).bios
    # A password never reads back, so the step would set it a second time.
    reads_back = all(bios.attributes.get(name) not in (None, "") for name in wanted)
    if reads_back and not wanted.items() <= bios.attributes.items():
        at_reset = sushy.APPLY_TIME_ON_RESET in (bios.supported_apply_times or [])
        bios.set_attributes(wanted, apply_time=sushy.APPLY_TIME_ON_RESET if at_reset else None)


def set_bios_in_first_boot():
    """Ironic would boot the agent, send the BIOS settings, and boot it again. It skips that for settings that hold."""
    from contextlib import suppress

    from ironic.conductor.utils import is_fast_track
    from ironic.drivers.modules import deploy_utils

    prepare = deploy_utils.prepare_inband_cleaning

    def send_and_prepare(task, *args, **options):
        first, *_ = task.node.driver_internal_info.get("clean_steps") or [{}]
        sets_bios = (first.get("interface"), first.get("step")) == ("bios", "apply_configuration")
        # Releases without this method restart the machine even for settings that hold.
        if sets_bios and hasattr(task.driver.bios, "_validate_and_convert_settings") and not is_fast_track(task):
            # The step itself still sends what has not taken effect, and reports what is wrong with it.
            with suppress(Exception):
                send_bios_settings(task, first["args"]["settings"])
        return prepare(task, *args, **options)

    deploy_utils.prepare_inband_cleaning = send_and_prepare


SECURE_BOOT_IS_ON = (
    "Secure Boot is on, so the machine would not start the agent. Turn it off at the BMC, or start up with "
    "--secure-boot. The machine then refuses any GRUB that Debian's shim revokes, so update your images' GRUB first."
)


def may_boot_agent(node, verb):
    from ironic.conductor.utils import skip_automated_cleaning
    from ironic.drivers.modules.boot_mode_utils import is_secure_boot_requested

    if verb in ("deleted", "undeploy"):
        # Where Ironic has turned Secure Boot on for a system, it turns it off again before it cleans.
        return not skip_automated_cleaning(node) and not is_secure_boot_requested(node)
    if verb == "provide":
        return not skip_automated_cleaning(node)
    if verb == "inspect":
        return node.inspect_interface == "agent"
    if verb in ("active", "deploy", "rebuild"):
        return node.deploy_interface != "ramdisk"
    return verb in ("clean", "rescue", "service")


def has_secure_boot_on(node):
    from ironic import api
    from ironic.common.exception import IronicException
    from ironic.conductor import task_manager
    from sushy.exceptions import SushyError

    try:
        with task_manager.acquire(api.request.context, node.uuid, shared=True) as task:
            return task.driver.management.get_secure_boot_state(task)
    except (IronicException, SushyError):
        # A BMC need not tell. A machine that then refuses the agent has lost nothing but time.
        return False


def refuse_secure_boot():
    """Without a shim, Ironic would take a machine down and wait for an agent that its firmware refuses to start."""
    from ironic.api.controllers.v1.node import NodeStatesController
    from ironic.common.exception import InvalidParameterValue
    from ironic.conf import CONF
    from oslo_config import cfg

    # A bootloader of the user's own may have a shim.
    CONF.register_opt(cfg.BoolOpt("secure_boot", default=True), group="up")
    provision = NodeStatesController._do_provision_action

    def provision_if_bootable(self, node, verb, *args, **options):
        uses_our_bootloader = node.boot_interface.endswith("virtual-media") and may_boot_agent(node, verb)
        if not CONF.up.secure_boot and uses_our_bootloader and has_secure_boot_on(node):
            raise InvalidParameterValue(SECURE_BOOT_IS_ON)
        return provision(self, node, verb, *args, **options)

    NodeStatesController._do_provision_action = provision_if_bootable
