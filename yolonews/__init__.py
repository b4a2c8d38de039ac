from . import compat

__version__ = "0.2.0"

compat.install()
