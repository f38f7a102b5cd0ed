"""The losses, and the loop that lowers them."""

import collections
import itertools
import time
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from . import paths
from .model import pack

HIGHEST_LINK = torch.tensor([1.6, 23.0])
"""Chance scores must stay low and grow slowly, or alignments would run on into other domains."""


def structure_losses(model, hidden, views, spans, sampler):
    states = np.full((len(hidden), 2), -1)
    exposure = np.full(len(hidden), -1, np.float32)
    profile = np.zeros((len(hidden), 20), np.float32)
    for (example, window, _), (start, length) in zip(views, spans):
        tracks = (example.states, example.exposure, sampler.profile(example))
        for into, track in zip((states, exposure, profile), tracks):
            if track is not None:
                into[start : start + length] = track[window]
    states, exposure, profile = map(torch.from_numpy, (states, exposure, profile))
    scores, extras = model.states(hidden), model.extras(hidden)
    measured = (exposure >= 0) & (states[:, 1] >= 0)
    return {
        "states": functional.cross_entropy(scores[:, :3], states[:, 0], ignore_index=-1)
        + functional.cross_entropy(scores[:, 3:], states[:, 1], ignore_index=-1)
        + 4 * ((extras[:, 20] - exposure) ** 2 * measured).sum() / measured.sum(),
        "profile": -(extras[:, :20].log_softmax(1) * profile).sum() / (profile.sum() + 1),
    }


def teacher_loss(model, hidden, views, spans, lessons):
    taught = [(view, start) for view, (start, _) in zip(views, spans) if view.example.id in lessons]
    traits = [lessons[view.example.id][0][view.window] for view, _ in taught]
    places = np.concatenate([start + np.arange(len(x)) for (_, start), x in zip(taught, traits)])
    wanted = torch.from_numpy(np.concatenate(traits))
    return functional.smooth_l1_loss(model.traits(hidden)[places], wanted, beta=2)


def alignment_loss(model, rows, views, spans, references):
    """Minus the logarithm of the structural alignment's share of the sum over paths, a pair."""
    first, second, chains = [], [], []
    for (a, one), (b, other) in itertools.permutations(enumerate(views), 2):
        pairs = references.get((one.example.id, other.example.id))
        if pairs is not None:
            pairs = pairs - [one.window.start, other.window.start]
            pairs = pairs[((pairs >= 0) & (pairs < spans[[a, b], 1])).all(1)]
            if len(pairs):
                first.append(a), second.append(b), chains.append(pairs + spans[[a, b], 0])
    if not chains:
        return 0 * rows[0, 0]
    # These pairs are known to be related, so they get a bias and a scale of their own.
    vectors, bias, opens, skips = rows.split([rows.shape[1] - 3, 1, 1, 1], dim=1)
    scale = model.known[0].exp()
    rows = torch.cat([vectors * scale, bias * scale**2 + model.known[1], opens, skips], dim=1)
    plain, pairs = rows.detach().numpy(), np.concatenate(chains)
    gradient = paths.gradient(plain, spans, first, second, np.ones(len(chains)))
    total = with_gradient(paths.log_sums(plain, spans, first, second).sum(), rows, gradient)
    x, y = rows[pairs].unbind(1)
    own = (x[:, :-3] * y[:, :-3]).sum() + x[:, -3].sum() + y[:, -3].sum()
    steps = np.concatenate([np.diff(chain, axis=0, append=chain[-1:]) for chain in chains])
    opening = x[:, -2] + y[:, -2]
    own += opening[steps.max(1) > 1].sum() + functional.softplus(opening[steps.max(1) == 1]).sum()
    skipped = np.zeros(len(rows), np.float32)
    for side in (side for chain in chains for side in chain.T):
        skipped[side[0] : side[-1] + 1] += 1
        skipped[side] -= 1
    return (total - own - rows[:, -1] @ torch.from_numpy(skipped)) / (len(pairs) + 300)


def with_gradient(value, tensor, gradient):
    """A value that was worked out without torch, and its gradient."""
    linear = (tensor * torch.as_tensor(gradient)).sum()
    return float(value) + (linear - linear.detach())


def ranking_loss(model, rows, views, spans):
    """Logistic loss on whole pairs: one superfamily against different folds."""
    second, first = np.tril_indices(len(views), -1)
    folds = np.array([view.example.fold for view in views])
    superfamilies = np.array([view.example.superfamily for view in views])
    related = superfamilies[first] == superfamilies[second]
    kept = related | (folds[first] != folds[second])
    first, second, related = first[kept], second[kept], torch.from_numpy(related[kept])
    plain = rows.detach().numpy()
    scores = torch.from_numpy(paths.log_sums(plain, spans, first, second)).requires_grad_()
    logits = 0.7 * model.surplus(scores, torch.from_numpy(spans[first, 1] * spans[second, 1]))
    errors = functional.softplus(torch.where(related, -logits, logits))
    errors = 6 * torch.log1p(errors / 6)  # a hopeless pair is not worth chasing
    loss = errors[related].mean() + 100 * errors[~related].mean()
    slopes, link = torch.autograd.grad(loss, [scores, model.link])
    # Follow the pairs that matter most, and a fair sample of the rest.
    slopes = slopes.numpy()
    chance = np.minimum(1, 120 * np.abs(slopes) / np.abs(slopes).sum())
    chosen = torch.rand(len(slopes)).numpy() < chance
    weights = slopes[chosen] / chance[chosen]
    gradient = paths.gradient(plain, spans, first[chosen], second[chosen], weights)
    return with_gradient(loss.item(), rows, gradient) + with_gradient(0, model.link, link)


def losses_of(model, sampler, stage):
    views, labelled = sampler.batch(stage.groups, stage.others, stage.biased)
    # Without a spacer, a domain has a neighbour, as in a longer protein.
    order, spacers = sampler.random.permutation(len(views)), sampler.random.random(len(views)) < 0.7
    x, mask, spans = pack([views[k].features for k in order], spacers)
    spans = spans[np.argsort(order)]
    hidden = model(x, mask)
    losses = structure_losses(model, hidden, views, spans, sampler)
    losses["activity"] = model.activity
    if "teacher" in stage.weights:
        losses["teacher"] = teacher_loss(model, hidden, views, spans, sampler.lessons)
    rows, views, spans = model.positions(hidden, mask), views[:labelled], spans[:labelled]
    if "alignment" in stage.weights:
        losses["alignment"] = alignment_loss(model, rows, views, spans, sampler.corpus.references)
    if "ranking" in stage.weights:
        losses["ranking"] = ranking_loss(model, rows, views, spans)
    return losses


class Stage(NamedTuple):
    steps: int
    rate: float
    groups: int
    others: int
    """With ``groups``, what a batch holds: see ``Sampler.batch``."""
    weights: dict
    """Of each loss."""
    biased: int = 0


def fit(model, sampler, stage):
    inner = [layer.weight for layer in model.layers]
    special = {id(p) for p in (*inner, model.link)}
    rest = [p for p in model.parameters() if id(p) not in special]
    adam = torch.optim.Adam([{"params": rest}, {"params": [model.link]}], betas=(0.9, 0.98))
    momenta = [torch.zeros_like(p) for p in inner]
    totals, started = collections.Counter(), time.process_time()
    model.train()
    for step in range(1, stage.steps + 1):
        rate = stage.rate * min(step / 30, 1, 0.02 + 1.2 * (1 - step / stage.steps))
        adam.param_groups[0]["lr"], adam.param_groups[1]["lr"] = rate, 20 * rate
        losses = losses_of(model, sampler, stage)
        model.zero_grad()
        sum(weight * losses[name] for name, weight in stage.weights.items()).backward()
        torch.nn.utils.clip_grad_norm_([*inner, *model.first.parameters()], 1)
        torch.nn.utils.clip_grad_norm_(model.position.parameters(), 10)
        adam.step()
        orthogonal_step(inner, momenta, rate)
        model.link.data.clamp_(max=HIGHEST_LINK)
        totals.update({name: loss.item() for name, loss in losses.items()})
        if step % 500 == 0:
            means = " ".join(f"{name} {total / 500:.3f}" for name, total in totals.items())
            print(f"step {step}, {time.process_time() - started:.0f} s: {means}", flush=True)
            totals.clear()


@torch.no_grad()
def orthogonal_step(weights, momenta, rate, decay=0.05):
    """Muon (Jordan et al. 2024): step along the momentum with its singular values made equal."""
    for weight, momentum in zip(weights, momenta):
        momentum.lerp_(weight.grad, 0.07)
    x = torch.stack([m.lerp(w.grad, 0.07).flatten(1) for w, m in zip(weights, momenta)])
    x = (x / (x.norm(dim=(1, 2), keepdim=True) + 1e-9)).bfloat16()
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    for weight, direction in zip(weights, x):
        weight.mul_(1 - rate * decay).sub_(
            direction.view_as(weight), alpha=0.2 * rate * x.shape[2] ** 0.5
        )
