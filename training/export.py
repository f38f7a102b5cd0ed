"""Round a trained model to the integers that ship."""

import gzip
import json

import torch

from refalign.predict.model import OUTPUT_GAIN
from refalign.spec.features import ONE
from refalign.spec.network import WEIGHT_BITS

from .model import CEILING, pack

UNIT = 1 << WEIGHT_BITS


def _rounded(weights, bias, inputs):
    """Round input by input, and let the later ones and the bias make up for each error.

    This is GPTQ (Frantar et al. 2023). Plain rounding shifts every score, which adds up along an
    alignment.
    """
    inputs = torch.cat([inputs, torch.ones(len(inputs), 1)], dim=1).double()
    moments = inputs.T @ inputs / len(inputs) + 1e-3 * torch.eye(inputs.shape[1])
    spread = torch.linalg.cholesky(torch.linalg.inv(moments), upper=True)
    values = torch.cat([weights, bias[None]]).double() * UNIT
    for k in range(len(weights)):
        values[k:] -= torch.outer(spread[k, k:] / spread[k, k], values[k] - values[k].round())
    return values[:-1].round().int(), (values[-1] * ONE).round().int()


@torch.no_grad()
def layers(model, examples, with_positions):
    """The layers of ``spec.network``. ``examples`` are typical features."""
    x, mask, _ = pack(examples, 1)
    inside, inputs, stream, rounded = mask[:, 0] > 0, x, 0, []
    for layer in model.first, *model.layers:
        offsets = [tap * layer.dilation[1] for tap in (-1, 0, 1)]
        taps = torch.cat([inputs.roll(-offset, 0) for offset in offsets], dim=1)
        # Half a step in the first bias makes every later shift round to the nearest.
        bias = layer.bias + (0.5 / ONE if layer is model.first else 0)
        weights = layer.weight[:, :, 0].permute(2, 1, 0).flatten(0, 1)
        weights, bias = _rounded(weights, bias, taps[inside])
        rounded.append([offsets, weights.unflatten(0, (3, -1)).tolist(), bias.tolist()])
        stream = stream + layer(inputs)
        inputs = stream.clamp(0, CEILING) * mask
    weights, bias = model.states.weight, model.states.bias
    if with_positions:
        weights = torch.cat([weights, model.position.weight])
        bias = torch.cat([bias, model.position(-model.centre)])
    hidden = torch.cat([inputs, x], dim=1)[inside]
    weights, bias = _rounded(weights.T * OUTPUT_GAIN, bias * OUTPUT_GAIN, hidden)
    return [*rounded, [[0], [weights.tolist()], bias.tolist()]]


def write_weights(path, **parts):
    text = json.dumps(parts, separators=(",", ":"))
    path.write_bytes(gzip.compress(text.encode(), mtime=0))
