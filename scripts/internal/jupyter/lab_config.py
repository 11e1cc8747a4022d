# JupyterLab's settings for the course. Arguments after "prunelab lab --" override them.
import os
import warnings

c = get_config()

c.ServerApp.ip = "127.0.0.1"
c.ServerApp.allow_root = os.geteuid() == 0
c.LabApp.default_url = os.environ.get("PRUNELAB_FIRST_PAGE", "/lab")
c.LabApp.custom_css = True
c.MappingKernelManager.default_kernel_name = "prunelab"

# A cell may draw many figures at once, and Jupyter drops the messages that exceed this rate.
c.ZMQChannelsWebsocketConnection.iopub_msg_rate_limit = 10_000

# No news, no update check, no list of extensions and no search for language servers.
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
c.LanguageServerManager.autodetect = False


def forget_go_version(model, **_):
    """JupyterLab records the kernel's version on opening, which alone would change the file."""
    if model.get("type") == "notebook":
        info = model.get("content", {}).get("metadata", {}).get("language_info", {})
        if info.get("name") == "go":
            for key in [key for key, value in info.items() if key == "version" or not value]:
                del info[key]


c.ContentsManager.pre_save_hook = forget_go_version
# Jupyter applies the setting twice, then warns about it.
warnings.filterwarnings("ignore", "Overriding existing pre_save_hook")
