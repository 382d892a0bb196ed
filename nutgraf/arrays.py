"""Names for the kinds of NumPy array that the project passes around."""

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Indices = NDArray[np.intp]
Hashes = NDArray[np.uint64]
ShortHashes = NDArray[np.uint32]
Bytes = NDArray[np.uint8]
SignedBytes = NDArray[np.int8]
