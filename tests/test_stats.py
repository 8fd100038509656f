import pytest

import gistmark
from tests.samples import save, scu_text


def test_table_1(duc):
    found = gistmark.stats(duc)
    assert [(s.name, s.positive, s.negative, s.unlabelled) for s in found.sets] == [
        ("2006", 988, 1368, 11642),
        ("2007-A", 201, 233, 1611),
        ("2007-B", 178, 285, 991),
        ("2007-C", 164, 289, 912),
    ]
    assert found.left_out == ("D0631d2",)
    assert gistmark.stats(duc, all_annotations=True).sets[0].topics == 21


def test_figure_2(run, duc, tmp_path):
    plot = tmp_path / "figure.svg"
    (record,) = run("stats", duc / "2006" / "scu", "--plot", plot, "--json").records
    assert (record["positive"], record["negative"], record["unlabelled"]) == (988, 1368, 11642)
    assert record["positive_rate_unlabelled"] == pytest.approx(0.2309, abs=5e-5)
    assert "Estimate for unlabelled sentences: 23.1%" in plot.read_text()


@pytest.mark.parametrize("lines", [[], ["One."], [("One.", {1: 1}), "Two."]])
def test_too_few_points_give_no_estimate(run, tmp_path, lines):
    file = save(tmp_path, "a.scu", scu_text(*lines))
    (record,) = run("stats", file, "--json", "--plot", tmp_path / "a.png").records
    assert record["positive_rate_unlabelled"] is None
    assert record["reason"] in run("stats", file).out
    assert ".png, .svg or .pdf" in run("stats", file, "--plot", tmp_path / "a.doc").refusal
