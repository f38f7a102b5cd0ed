"""The definitions, written to be read beside the papers. Standard library only.

A good order to read them in:

- aligning: ``alphabet``, ``matrices``, ``rules``, ``alignment``, ``dp``, ``enumeration``, ``ties``
- profiles: ``structure``, ``protein``, ``gpssm``, ``pssm``
- significance: ``evd``, ``combine``, ``shuffle``, ``decoys``, ``sd``

The other modules define the predictor and the ``auto`` method.
"""
