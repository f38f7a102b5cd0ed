"""The measures as pictures. These need matplotlib, the ``plot`` extra.

Each function takes the rows of a measure for every method, by name, and returns a figure.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..spec.errors import InputError
from .agreement import Agreement
from .background import FalseHits
from .quality import Match, Quality
from .ranking import RankCoverage, RocPoint, Sensitivity, roc_point
from .truth import LEVELS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for their yellow.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#000000", "#999999")
DASHES = ("-", "--", ":")
MOST_FALSE = 1000  # where a ROC curve ends


def plot_sensitivity(methods: Mapping[str, Sequence[Sensitivity]]) -> Figure:
    figure, (axes,) = _panels([""])
    _bars(axes, {name: rows[0] for name, rows in methods.items()}, (*LEVELS, "pooled"))
    axes.set(ylabel="Relatives found (%)")
    return _with_legend(figure, methods)


def plot_ranks(methods: Mapping[str, Sequence[RankCoverage]]) -> Figure:
    figure, (axes,) = _panels([""])
    for number, rows in enumerate(methods.values()):
        coverage = [_percent(row.coverage) for row in rows]
        axes.plot([row.rank for row in rows], coverage, marker=".", **_line(number))
    axes.set(xlabel="Rank", ylabel="Same-fold pairs found (%)", xlim=(0, None), ylim=(0, None))
    return _with_legend(figure, methods)


def plot_roc(methods: Mapping[str, Sequence[RocPoint]]) -> Figure:
    figure, panels = _panels([level.capitalize() for level in LEVELS])
    for level, axes in zip(LEVELS, panels):
        for number, curve in enumerate(methods.values()):
            points = [point for point in curve if point.false <= MOST_FALSE]
            points.append(roc_point(curve, MOST_FALSE))
            true = [getattr(point, level) for point in points]
            axes.step([point.false for point in points], true, where="post", **_line(number))
        axes.set_xscale("symlog", linthresh=1, linscale=0.3)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set(xlabel="False pairs", xlim=(0, MOST_FALSE), ylim=(0, None))
    panels[0].set(ylabel="True pairs")
    return _with_legend(figure, methods)


def plot_evalues(methods: Mapping[str, Sequence[FalseHits]]) -> Figure:
    figure, (axes,) = _panels([""])
    for number, rows in enumerate(methods.values()):
        observed = [row.observed or float("nan") for row in rows]
        axes.plot([row.expected for row in rows], observed, marker=".", **_line(number))
    promised = sorted({row.expected for rows in methods.values() for row in rows})
    axes.plot(promised, promised, color="black", linestyle=":", linewidth=1)
    axes.set(xscale="log", yscale="log", xlabel="E-value", ylabel="False hits a query")
    return _with_legend(figure, methods)


def plot_quality(methods: Mapping[str, Sequence[Quality]]) -> Figure:
    figure, panels = _panels([level.capitalize() for level in LEVELS], same_scale=True)
    for index, axes in enumerate(panels):
        _bars(axes, {name: rows[index] for name, rows in methods.items()}, Match._fields)
        axes.set(ylim=(0, 100))
    panels[0].set(ylabel="Residues (%)")
    return _with_legend(figure, methods)


def plot_agreement(predictors: Mapping[str, Sequence[Agreement]]) -> Figure:
    figure, panels = _panels(list(predictors), same_scale=True)
    kinds = ("observed_observed", "observed_predicted", "predicted_predicted")
    for axes, rows in zip(panels, predictors.values()):
        middles = [(row.identity_from + row.identity_to) / 2 for row in rows]
        for number, kind in enumerate(kinds):
            shares = [_percent(getattr(row, kind)) for row in rows]
            axes.plot(middles, shares, marker=".", **_line(number))
        axes.set(xlabel="Sequence identity (%)", xlim=(0, None))
    panels[0].set(ylabel="Equal 1D states (%)")
    return _with_legend(figure, [kind.replace("_", "–") for kind in kinds])


def require_matplotlib() -> None:
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise InputError("figures need matplotlib: install refalign[plot]") from None


def _panels(titles: Sequence[str], same_scale: bool = False) -> tuple[Figure, list[Axes]]:
    require_matplotlib()
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.2 + 2.2 * len(titles), 3.4), layout="constrained")
    panels = list(figure.subplots(1, len(titles), sharey=same_scale, squeeze=False)[0])
    for axes, title in zip(panels, titles):
        axes.set_title(_as_text(title), fontsize="medium")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e8e8e8")
        axes.set_axisbelow(True)
    return figure, panels


def _bars(axes: Axes, methods: Mapping[str, object], fields: Sequence[str]) -> None:
    width = 0.8 / len(methods)
    for number, row in enumerate(methods.values()):
        places = [place - 0.4 + width * (number + 0.5) for place in range(len(fields))]
        heights = [_percent(getattr(row, field)) for field in fields]
        hatch = "/" * 3 * (number // len(COLOURS))
        axes.bar(places, heights, width, color=_line(number)["color"], hatch=hatch)
    names = [field.replace("_", "\n") for field in fields]
    axes.set_xticks(range(len(fields)), names, fontsize="small")


def _with_legend(figure: Figure, names: Mapping[str, object] | Sequence[str]) -> Figure:
    axes = figure.axes[0]
    handles: list[Any] = [*axes.containers, *axes.lines][: len(names)]
    figure.legend(handles, map(_as_text, names), loc="outside right center", frameon=False)
    return figure


def _line(number: int) -> dict[str, Any]:
    lap, place = divmod(number, len(COLOURS))
    return {"color": COLOURS[place], "linestyle": DASHES[lap % len(DASHES)]}


def _percent(share: float | None) -> float:
    return float("nan") if share is None else 100 * share


def _as_text(name: str) -> str:
    """To matplotlib, dollar signs would mark a formula."""
    return name.replace("$", r"\$")
