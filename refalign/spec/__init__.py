"""The definitions, written to be read beside the papers. Standard library only.

A good order to read them in:

- aligning: ``alphabet``, ``matrices``, ``rules``, ``alignment``, ``dp``, ``enumeration``, ``ties``
- profiles: ``structure``, ``protein``, ``gpssm``, ``pssm``
- significance: ``evd``, ``combine``, ``shuffle``, ``decoys``, ``sd``

Then the predictor: ``features`` and ``network``. Then the ``auto`` method: ``paths``, ``letters``,
``monotony``, ``sketch``, ``evidence`` and ``trust``.
"""
