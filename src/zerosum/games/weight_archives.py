"""Weights that are too many to read: a NumPy archive of `version` and named arrays of int16."""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zerosum.errors import InvalidFileError


def read_archive(
    path: Path, version: int, shapes: Mapping[str, tuple[int, ...]], what: str
) -> list[NDArray[np.int16]]:
    """Return the arrays in the order of their shapes, in which -1 is any length but 0."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            if (found := archive["version"].tolist()) != version:
                raise ValueError(f"it has format version {found}, not {version}")
            arrays = [archive[name] for name in shapes]
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise InvalidFileError(f"cannot read {what} from {path}: {error}") from None
    for array, shape in zip(arrays, shapes.values(), strict=True):
        is_flexible = shape[0] == -1 and array.size > 0
        if array.dtype != "<i2" or array.shape[is_flexible:] != shape[is_flexible:]:
            raise InvalidFileError(f"{path} does not hold {what}")
    return arrays
