"""Packed-integer kernels. Each returns exactly what its twin in ``spec`` returns."""
