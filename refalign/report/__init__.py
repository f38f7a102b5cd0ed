"""Views of results, as text and as pages. Users' names and descriptions always stay text."""
