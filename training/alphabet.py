"""The 256 letters that stand for positions in the fast scan."""

import numpy as np

LETTERS = 256


def learn_letters(rows, seed=0):
    """k-means, in which an error counts by how much it changes a position's scores.

    Returns the letters as positions, and for each the linear function (a weight for the vector and
    the bias, then a constant) that is highest where it is the nearest.
    """
    random = np.random.default_rng(seed)
    points = rows[random.permutation(len(rows))[:60_000], :-2]
    partners = np.hstack([points[:, :-1], np.ones((len(points), 1), np.float32)])
    metric = partners.T @ partners / len(points)
    centres = points[:LETTERS].copy()
    for _ in range(25):
        weights = centres @ metric
        constants = -(weights * centres).sum(1) / 2
        nearest = (points @ weights.T + constants).argmax(1)
        for letter in np.unique(nearest):
            centres[letter] = points[nearest == letter].mean(0)
    choosers = np.column_stack([weights, constants])
    return centres, choosers - choosers.mean(0)
