"""The names of settings files, apart from their reader so that looking for one loads nothing."""

NAME, HIDDEN_NAME, PYPROJECT = FILE_NAMES = "cscerr.toml", ".cscerr.toml", "pyproject.toml"
