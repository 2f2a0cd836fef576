"""The classroom's packages keep apart, and share one way to run a student's code."""

import ast
import sys

import pytest

from helpers import ROOT, command

CLASSROOM = ROOT / "classroom"
PACKAGES = sorted(path.parent.name for path in CLASSROOM.glob("*/__init__.py"))


def imports_of(path):
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names.add(node.module)
    return {name.partition(".")[0] for name in names}


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_imports_only_common(package):
    others = {*PACKAGES, *(path.stem for path in CLASSROOM.glob("*.py"))} - {package, "common"}
    found = {path.name: imports_of(path) & others for path in (CLASSROOM / package).rglob("*.py")}
    assert len(found) > 1 and {name: names for name, names in found.items() if names} == {}


def test_only_common_starts_a_process():
    starters = {"subprocess", "multiprocessing"}
    paths = [path for path in CLASSROOM.rglob("*.py") if imports_of(path) & starters]
    assert {path.relative_to(CLASSROOM).parts[0] for path in paths} == {"common"}


def test_the_readme_names_all_that_is_there():
    readme = (CLASSROOM / "README.md").read_text(encoding="utf-8")
    names = [path.name for path in CLASSROOM.iterdir() if path.name[0].islower()]
    assert len(names) > 9 and [name for name in names if f"`{name}" not in readme] == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory")
@pytest.mark.parametrize(
    "soft, hard, wanted", [(2**33, 2**33, 2**29), (2**32, 2**33, 2**29), (2**28, 2**28, 2**28)]
)
def test_the_memory_limit_holds_under_any_that_was_set_before(soft, hard, wanted):
    script = f"""
import resource
from common.child_setup import limit_memory
resource.setrlimit(resource.RLIMIT_AS, ({soft}, {hard}))
limit_memory()
print(resource.getrlimit(resource.RLIMIT_AS)[0])
bytes({wanted})"""
    result = command(script, script="-c", cwd=CLASSROOM)
    assert int(result.stdout) == wanted and "MemoryError" in result.stderr
