"""spaCy components that find spelling and grammar errors in Chinese text."""

from .about import __version__
from .errors import CscerrError, InputError, ModelError
from .types import TextError

__all__ = ["CscerrError", "InputError", "ModelError", "TextError", "__version__"]
