"""The test oracle: is another aligner right, and if not, why?"""
