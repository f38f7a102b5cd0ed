"""The built-in predictor of 1D structure, and of how each position matches another."""

from .model import predict

__all__ = ["predict"]
