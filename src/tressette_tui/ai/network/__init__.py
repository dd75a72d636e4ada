"""The master's two networks and the look-ahead built on them. Only this package needs NumPy."""

import os

# The matrices are small, so more threads would only spin. NumPy reads these when it is imported.
for _name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_name, "1")
