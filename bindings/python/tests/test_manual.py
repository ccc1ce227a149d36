"""The examples of the manual's page, and of the package's docstring."""

import doctest
import re
from pathlib import Path

import matplotlib

import magicwater

PAGE = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_examples_of_the_manual_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, PAGE.name, str(PAGE), 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried) == (0, examples.count(">>>"))
    assert Path("pattern.png").stat().st_size > 0


def test_the_example_of_the_docstring_gives_what_it_shows():
    assert tuple(doctest.testmod(magicwater)) == (0, 2)
