"""The definitions, written to be read beside the papers. Standard library only."""
