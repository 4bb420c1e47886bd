from importlib import metadata

from config import version


def __getattr__(name: str) -> str:
    """`__version__` is found only when it is asked for, since in a checkout that runs git."""
    if name != "__version__":
        raise AttributeError(name)
    in_checkout = (version.CHECKOUT / "manage.py").exists()
    return version.from_git() if in_checkout else metadata.version("wayside")
