"""The exceptions that the package raises on purpose."""


class CscerrError(ValueError):
    """Something that the user can mend; the message says what and how."""


class InputError(CscerrError):
    """A file or text that can't be used."""


class ModelError(CscerrError):
    """Weights or settings that can't be used."""
