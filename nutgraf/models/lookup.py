"""A fitted table from the codes of words or phrases to numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Hashes
from nutgraf.models import Model


def lookup_arrays(name: str, codes: Hashes, values: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The arrays of a table with a value, or a row of values, for each code."""
    # Half of a code makes about one false match in 20,000, and halves the file.
    keys, first = np.unique(codes.astype(np.uint32), return_index=True)
    return {f"{name}.keys": keys, f"{name}.values": values[first]}


def look_up(model: Model, name: str, codes: Hashes) -> Floats:
    """The values of some codes, and zero for those that the table lacks."""
    keys, values = model[f"{name}.keys"], model[f"{name}.values"]
    wanted = codes.astype(np.uint32)
    places = keys.searchsorted(wanted)
    is_known = places < len(keys)
    is_known[is_known] = keys[places[is_known]] == wanted[is_known]
    found = np.zeros((len(codes), *values.shape[1:]))
    found[is_known] = values[places[is_known]]
    return found
