"""From proteins to ranked hits: methods, scanning, calibration, iteration and libraries."""
