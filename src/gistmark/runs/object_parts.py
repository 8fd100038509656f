"""Parts whose records hold Python objects, such as topics, and the digests to resume them by."""

from __future__ import annotations

import hashlib
import io
import pickle
from typing import Any

from gistmark.formats.records import Part
from gistmark.version import __version__


class ObjectPart(Part):
    def digest(self, settings: str) -> str:
        return hashlib.sha256(pickle.dumps((settings, self.rows))).hexdigest()


class _OrderedPickler(pickle.Pickler):
    def persistent_id(self, value: Any) -> list[str] | None:
        """The order of a set differs from one run to the next."""
        return sorted(map(repr, value)) if isinstance(value, set | frozenset) else None


def fingerprint(job: object) -> str:
    """Of all that a worker would be sent, so that no setting can be forgotten."""
    pickled = io.BytesIO()
    _OrderedPickler(pickled).dump((__version__, job))
    return hashlib.sha256(pickled.getvalue()).hexdigest()
