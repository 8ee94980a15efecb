"""The environment that loads tests/simulated_driver."""

from conftest import PROGRAM

DRIVER = str(PROGRAM.parent / "simulated_driver.so")


def simulated(display=None, **settings):
    """simulated(display, sharing="works") sets SIM_SHARING, and so on."""
    env = {"OPENCL_LAYERS": DRIVER} | {f"SIM_{name.upper()}": str(value) for name, value in settings.items()}
    return env | ({"DISPLAY": display, "LD_PRELOAD": DRIVER} if display else {})
