"""SD scores, and data sets without similar pairs: culling, auditing and splitting."""
