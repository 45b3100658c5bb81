from xml.etree import ElementTree

import numpy as np
import pytest

from analysis.logs import run_of
from shipgym.analysis.baselines import Baseline
from shipgym.analysis.curves import build_curves
from shipgym.analysis.plot import draw


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_a_panel_has_its_raw_line_mean_markers_baseline_and_zero(tmp_path, suffix, start):
    path = tmp_path / f"new/picture.{suffix}"
    curves, expert = build_curves([run_of([2, 4, 8, 6])]), Baseline("expert", 9, 1, ["easy"])
    [axes] = draw(curves, path, baselines=[expert], window=2).axes
    assert [list(line.get_ydata()) for line in axes.lines] == [
        [2, 4, 8, 6],
        [3, 6, 7],
        [3],
        [7],
        [9, 9],
        [0, 0],
    ]
    assert axes.get_ylim()[0] < 0 and axes.get_title("left") == "easy"
    assert path.read_bytes().startswith(start)


def test_labels_stay_text(tmp_path):
    task, path = r"$5 or $\broken{", tmp_path / "picture.svg"
    draw(build_curves([run_of([1], task=task, policy="_private\x1b")]), path, title="$a$", theme="dark")
    assert {task, "_private ", "$a$"} <= set(ElementTree.parse(path).getroot().itertext())


def test_several_runs_get_a_band_and_parts_get_a_panel(tmp_path):
    runs = [run_of([n, n], parts={"work": np.array([n, n * 2.0])}) for n in (1, 2, 3)]
    curve_axes, parts_axes = draw(build_curves(runs), tmp_path / "a.svg", parts=True, window=1).axes
    band = curve_axes.collections[0].get_paths()[0].vertices[:, 1]
    assert (band.min(), band.max()) == pytest.approx((-0.484, 4.484), abs=1e-3)
    assert list(parts_axes.lines[0].get_ydata()) == [2, 4]


def test_many_curves_of_a_task_fill_panels_with_one_scale(tmp_path):
    curves = build_curves([run_of([n, n], policy=str(n)) for n in range(5)])
    first, second = draw(curves, tmp_path / "a.svg").axes
    assert first.get_ylim() == second.get_ylim() and first.get_ylim()[1] > 4


def test_a_long_curve_is_thinned_and_keeps_its_spike(tmp_path):
    values = np.zeros(100_000)
    values[12_345] = 7
    [axes] = draw(build_curves([run_of(values)]), tmp_path / "a.svg").axes
    assert axes.collections[0].get_paths()[0].vertices[:, 1].max() == 7
    assert len(axes.lines[0].get_xdata()) <= 2000 and "mean of 50" in axes.get_ylabel()
