"""How the shipped weights are made: ``python -m training``. See docs/predictor.md."""
