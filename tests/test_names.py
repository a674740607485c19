"""One name stands for one class in the whole package."""

import ast
from collections import Counter
from pathlib import Path

import sememe


def test_no_two_classes_have_one_name():
    modules = (ast.parse(path.read_text("utf-8")) for path in Path(sememe.__file__).parent.rglob("*.py"))
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert "Language" in names
    assert [name for name, count in names.items() if count > 1] == []
