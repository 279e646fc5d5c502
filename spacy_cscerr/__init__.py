"""spaCy components that find spelling and grammar errors in Chinese text."""

import os

from .about import __version__
from .api import check, check_many, correct
from .errors import CscerrError, InputError, ModelError
from .types import TextError

# ONNX Runtime otherwise reports to its maker and keeps a device id, from the moment it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = [
    "CscerrError",
    "InputError",
    "ModelError",
    "TextError",
    "__version__",
    "check",
    "check_many",
    "correct",
]
