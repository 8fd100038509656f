"""Signatures: one quotable string that says how a figure was made."""

from gistmark.version import __version__


def sign(measure: str, **settings: object) -> str:
    """Join the measure, every setting that is not None, and the version."""
    shown = [f"{name}:{_spell(value)}" for name, value in settings.items() if value is not None]
    return "|".join([measure, *shown, f"version:{__version__}"])


def _spell(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value
