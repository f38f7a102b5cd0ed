"""The network of refalign/spec/network.py in floating point, and what goes into it."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from refalign.spec.alphabet import BACKGROUND

from .corpus import ABSENT, GAP, OTHER

OWN, SHARES, GAPS, FROM_PSSM, OBSERVED, OUTSIDE, FEATURES = 0, 20, 40, 41, 42, 47, 52
CEILING = 255 / 32
SPACER = 16
TRAITS = 32
CHEAPEST_SKIP = -1 / 16


def column_shares(rows):
    """Each column's letters and gaps, with Henikoff's weights."""
    cells = rows + (ABSENT + 1) * np.arange(rows.shape[1])
    size = (ABSENT + 1) * rows.shape[1]
    counts = np.bincount(cells.ravel(), minlength=size).reshape(-1, ABSENT + 1)
    counts[:, OTHER:] = 0
    rarity = (counts > 0) / np.maximum(1, counts * (counts > 0).sum(1, keepdims=True))
    weights = rarity.ravel()[cells].sum(1) / np.maximum(1, (rows < OTHER).sum(1))
    sums = np.bincount(cells.ravel(), np.repeat(weights, rows.shape[1]), size)
    sums = sums.reshape(-1, ABSENT + 1)
    residues = sums[:, :OTHER].sum(1, keepdims=True) + 1e-9
    return np.hstack([sums[:, :OTHER] / residues, sums[:, [GAP]] / (residues + sums[:, [GAP]])])


def features(codes, rows=None, shares=None, pssm=None, observed=None, outside=None):
    x = np.zeros((len(codes), FEATURES), np.float32)
    known = np.flatnonzero(codes < OTHER)
    x[known, OWN + codes[known]] = 1
    if rows is not None:
        shares = column_shares(np.vstack([codes, rows]))
    if pssm is not None:
        shares, x[:, FROM_PSSM] = np.array(BACKGROUND) * 2 ** (pssm / 2), 1
        shares /= shares.sum(1, keepdims=True)
    if shares is None:
        x[known, SHARES + codes[known]] = 1
    else:
        x[:, SHARES : SHARES + shares.shape[1]] = np.sqrt(shares)
    for first, states in (OBSERVED, observed), (OUTSIDE, outside):
        for track in range(0 if states is None else 2):
            at = np.flatnonzero(states[:, track] >= 0)
            x[at, first + 3 * track + states[at, track]] = 1
    return x


def pack(inputs, spacers):
    """Proteins end to end. A spacer keeps one from seeing the next."""
    lengths = np.array([len(x) for x in inputs])
    ends = np.cumsum(lengths + SPACER * np.asarray(spacers))
    starts = np.concatenate([[0], ends[:-1]])
    size = -(-ends[-1] // 512) * 512  # few sizes, so that torch reuses its kernels
    x, mask = np.zeros((size, FEATURES), np.float32), np.zeros((size, 1), np.float32)
    for start, own in zip(starts, inputs):
        x[start : start + len(own)], mask[start : start + len(own)] = own, 1
    return torch.from_numpy(x), torch.from_numpy(mask), np.stack([starts, lengths], axis=1)


class Convolution(nn.Conv2d):
    def __init__(self, inputs, outputs, taps, dilation=1):
        padding = (0, dilation * (taps // 2))
        super().__init__(inputs, outputs, (1, taps), dilation=(1, dilation), padding=padding)

    def forward(self, x):
        return super().forward(x[None, None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)[0, 0]


class Model(nn.Module):
    def __init__(self, width=96, dimensions=24, dilations=(1, 2, 4, 8, 16, 3, 1), dropout=0.06):
        super().__init__()
        self.first = Convolution(FEATURES, width, 3)
        self.layers = nn.ModuleList(Convolution(width, width, 3, d) for d in dilations)
        self.position = nn.Linear(width + FEATURES, dimensions + 3)
        self.states = nn.Linear(width + FEATURES, 5)
        self.register_buffer("centre", torch.zeros(width + FEATURES))
        # Only for training: the family's profile and exposure; the teacher's traits; a scale and a
        # bias for related pairs; how the threshold of relatedness grows with size, and its level.
        self.extras = nn.Linear(width + FEATURES, 21)
        self.traits = nn.Linear(width + FEATURES, TRAITS)
        self.known = nn.Parameter(torch.tensor([-0.3, 0.2]))
        self.link = nn.Parameter(torch.tensor([1.5, 21.0]))
        self.dropout, self.noise = dropout, None
        with torch.no_grad():
            for layer in self.layers:
                layer.weight *= 0.7
            self.first.weight *= 4
            self.position.weight[dimensions:] = 0
            self.position.bias[dimensions:] = torch.tensor([-0.45, -2.0, -0.45])

    def activate(self, stream, mask):
        active = functional.hardtanh(stream, 0, CEILING) * mask
        if not self.training:
            return active
        if self.noise is None:  # drawing afresh would cost as much as the convolutions
            self.noise = functional.dropout(torch.ones(1 << 22), self.dropout).bfloat16()
        start = int(torch.randint(len(self.noise) - active.numel(), ()))
        return active * self.noise[start : start + active.numel()].view_as(active)

    def forward(self, x, mask):
        """The last layer's activations, followed by the features."""
        with torch.autocast("cpu", torch.bfloat16):
            stream, mask, self.activity = self.first(x), mask.bfloat16(), 0
            for layer in self.layers:
                active = self.activate(stream, mask)
                # Inputs of 0 cost nothing in ``fast.network``. A sample of positions will do.
                self.activity += (active[::8].float() + 0.03).sqrt().mean() / len(self.layers)
                stream = stream + layer(active)
        return torch.cat([(functional.hardtanh(stream, 0, CEILING) * mask).float(), x], dim=1)

    def positions(self, hidden, mask=None):
        """Centred, because a shift of all the scores at once would drown what tells them apart."""
        centre = self.centre
        if self.training:
            mean = (mask.T @ hidden)[0] / mask.sum()
            centre = self.centre.lerp_(mean.detach(), 0.2) + (mean - mean.detach())
        rows = self.position(hidden - centre)
        return torch.cat([rows[:, :-1], rows[:, -1:].clamp(max=CHEAPEST_SKIP)], dim=1)

    def surplus(self, scores, sizes):
        """How far scores lie above the threshold for pairs of their sizes."""
        return scores - self.link[0] * (sizes.log() - 10) - self.link[1]

    @torch.no_grad()
    def read(self, inputs):
        """Each protein's rows for ``paths``, their spans, and the scores of the 1D states."""
        self.eval()
        rows, states = [], []
        for start in range(0, len(inputs), 32):
            x, mask, _ = pack(inputs[start : start + 32], 1)
            hidden = self(x, mask)[mask[:, 0] > 0]
            rows.append(self.positions(hidden)), states.append(self.states(hidden))
        lengths = np.array([len(x) for x in inputs])
        spans = np.stack([np.cumsum(lengths) - lengths, lengths], axis=1)
        return torch.cat(rows).numpy(), spans, torch.cat(states).numpy()
