"""The calls that stand for commands."""

import io
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import magicwater as mw

REPORTS = Path(__file__).parents[3] / "reports"
LO_SHU = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]


def count(*arguments, **filters):
    return sum(map(len, mw.squares(*arguments, **filters)))


@pytest.mark.parametrize(("order", "kind"), [(4, "magic"), (4, "semi-magic"), (5, "associative")])
def test_the_census_and_the_squares_agree_with_the_saved_table(order, kind):
    saved = pd.read_csv(REPORTS / f"{kind}-{order}" / "joint.csv")
    pd.testing.assert_frame_equal(pd.DataFrame(mw.census(order, kind=kind)), saved)
    tally = Counter()
    for batch in mw.squares(order, kind=kind):
        assert np.array_equal(mw.capacity(batch.squares), batch.capacity)
        tally.update(zip(batch.pattern.tolist(), batch.capacity.tolist(), strict=True))
    assert tally == saved.set_index(["pattern", "capacity"]).squares.to_dict()


def test_a_class_may_have_no_squares():
    assert pd.DataFrame(mw.census(3, "pandiagonal")).shape == (0, 3)
    assert list(mw.squares(3, "pandiagonal")) == []
    assert list(mw.squares(6, capacity=(500, None))) == []


def test_each_filter_picks_what_numpy_would():
    (all_,) = mw.squares(4)
    held, label = all_.capacity, mw.pattern(4, 3).label
    for filters, mask in [
        ({"capacity": np.int8(0)}, held == 0),
        ({"capacity": (3, 5)}, (held >= 3) & (held <= 5)),
        ({"capacity": range(3, 5)}, (held >= 3) & (held < 5)),
        ({"capacity": (None, 0)}, held == 0),
        ({"capacity": (14, None)}, held >= 14),
        ({"pattern": np.int32(6)}, all_.pattern == 6),
        ({"pattern": ".w/.w"}, all_.pattern == 3),
        ({"label": label}, all_.pattern == 3),
        ({"limit": 7}, slice(7)),
    ]:
        (batch,) = mw.squares(4, **filters)
        assert np.array_equal(batch.squares, all_[mask].squares), filters
    assert next(mw.squares(5, centre=3)).squares[:, 2, 2].tolist().pop() == 3
    assert (count(5, limit=50_000), count(5, limit=0)) == (50_000, 0)
    assert "1 of 880" in all_._repr_svg_()


def test_the_top_of_order_6_is_listed():
    (batch,) = mw.squares(6, capacity=(192, None))
    assert set(mw.capacity(batch)) == set(batch.capacity) == {192}
    assert mw.check(batch.squares[-1]).pattern == batch.pattern[-1]


def test_text_is_read_from_wherever_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "Lo Shu\n2 7 6\n9 5 1\n4 3 8\n"
    Path("1 2").write_text(text, "utf-16")
    lines = ["(2,7,6), (9,5,1), (4,3,8)", f"matrix({LO_SHU})"]
    for source in [text, text.encode(), *lines, "1 2", Path("1 2"), io.StringIO(text)]:
        assert [grid.tolist() for grid in mw.read(source)] == [LO_SHU]
    assert [grid.shape for grid in mw.read("1 2 3 4 5 6", shape=(1, 3))] == [(1, 3)] * 2
    for missing in ["squares 1 2 3 4.txt", "2024"]:
        with pytest.raises(FileNotFoundError):
            mw.read(missing)


def test_a_doubt_about_a_text_is_a_warning():
    with pytest.warns(UserWarning, match="line 1 .* shape="):
        mw.read("1 2 3\n4 5 6")


def test_a_check_names_faults_classes_and_the_record():
    valid, invalid = mw.check(LO_SHU), mw.check(np.roll(LO_SHU, 1, axis=0))
    assert valid
    assert (valid.faults, valid.record.capacity) == ([], 0)
    assert "associative" in valid.kinds
    assert not invalid
    assert "diagonal" in invalid.faults[0]
    assert invalid.faults[0] in invalid._repr_svg_()
    assert mw.check(invalid, kind="semi-magic")


def test_a_search_is_fixed_by_its_steps_and_seed():
    found = mw.search(7, kind="associative", steps=20_000)
    again = mw.search(7, kind="associative", steps=20_000, seed=found.seed, threads=1)
    assert np.array_equal(found.square, again.square)
    assert mw.check(found, "associative")
    assert mw.search(7, "associative", steps=1, start=found).capacity >= found.capacity
    assert mw.search(5, seconds=60, until=69).capacity == 69
    assert mw.search(5, pattern="ww./.../...", steps=50_000, seed=1).pattern == 3


def test_proofs_agree_with_the_census():
    census, maximum = mw.census(4, "semi-magic"), mw.prove(4, kind="semi-magic")
    assert maximum.proved
    assert maximum.capacity == maximum.bound == census["capacity"].max()
    table = pd.DataFrame(mw.prove(4, "associative", patterns=True))
    occurring = set(mw.census(4, "associative")["pattern"])
    assert set(table.pattern[table.status == "occurs"]) == occurring
    assert set(table.status) == {"occurs", "impossible"}
    for row in table.itertuples():
        answer = mw.prove(4, "associative", pattern=row.picture)
        assert bool(answer) == (row.pattern in occurring) == (answer.reason is None)
        if answer:
            assert answer.example.pattern == mw.score(row.example).pattern == row.pattern
        else:
            assert mw.search(4, "associative", label=row.label, steps=1000) is None


def test_estimates_have_their_tables():
    small, large = mw.estimate(5, draws=200), mw.estimate(8, kind="semi-magic", draws=200)
    assert abs(small.squares.value - 275_305_224) < 4 * small.squares.standard_error
    for table in (small.capacities, small.patterns):
        assert pd.DataFrame(table).squares.sum() == pytest.approx(small.squares.value)
    assert pd.DataFrame(large.capacities).share.sum() == pytest.approx(1)
    assert (large.draws, large.patterns, small.mean_bodies) == (200, None, None)


def test_a_sample_is_fixed_by_its_seed():
    stack = mw.sample(12, count=3, seed=1)
    assert stack.shape == (3, 12, 12)
    assert all(map(mw.check, stack))
    assert np.array_equal(mw.sample(12, seed=1), stack[:1])
    assert not np.array_equal(mw.sample(12, seed=2), stack[:1])
    assert mw.sample(5, kind="number", count=0).shape == (0, 5, 5)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: mw.census(6), ValueError, "order 6 is not supported"),
        (lambda: mw.census(-1), ValueError, "order cannot be negative"),
        (lambda: mw.census(2**70), ValueError, "order is too large"),
        (lambda: mw.census(4.0), TypeError, "order must be an integer"),
        (lambda: mw.census(4, kind="semimagic"), ValueError, "the classes are"),
        (lambda: mw.census(4, kind=None), TypeError, "None"),
        (lambda: mw.census(4, threads=0), ValueError, "threads"),
        (lambda: mw.squares(4, centre=3), ValueError, "no centre"),
        (lambda: mw.squares(4, capacity=(5, 3)), ValueError, "empty"),
        (lambda: mw.squares(4, capacity=range(0, 9, 2)), ValueError, "step 1"),
        (lambda: mw.squares(4, capacity=[3, 5]), TypeError, "tuple"),
        (lambda: mw.squares(4, pattern=2), ValueError, "not canonical"),
        (lambda: mw.squares(4, pattern=1, label=1), ValueError, "not both"),
        (lambda: mw.squares(6), ValueError, "too many"),
        (lambda: next(mw.squares(4))[0], TypeError, "a mask or a slice"),
        (lambda: mw.read("1 2 3\n4 5\n6 7 9"), ValueError, "line 2"),
        (lambda: mw.read(b""), ValueError, "no grid"),
        (lambda: mw.read(5), TypeError, "not int"),
        (lambda: mw.check([LO_SHU]), ValueError, "one grid"),
        (lambda: mw.search(5, seconds=-1), ValueError, "seconds"),
        (lambda: mw.search(5, seconds=1, steps=1), ValueError, "not both"),
        (lambda: mw.search(5, start=LO_SHU), ValueError, "order 3"),
        (lambda: mw.prove(20), ValueError, "out of reach"),
        (lambda: mw.estimate(5, draws=1), ValueError, "draws"),
        (lambda: mw.sample(33), ValueError, "32"),
    ],
)
def test_a_bad_argument_is_named_at_once(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
