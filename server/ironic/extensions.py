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
