"""A pytest plugin that skips, and doesn't fail, what needs a large library that is not installed."""

import re
from collections.abc import Generator
from importlib.util import find_spec
from typing import Any

import pytest

OPTIONAL = (
    *("torch", "onnx", "onnxscript", "onnxruntime", "tensorboard", "distributed"),
    *("mpe2", "supersuit", "stable_baselines3", "gnubg_nn", "gdtoolkit"),
)
COMPLAINT = re.compile(r"No module named '(\w+)|needs (\w+)\. Install it")


def _excused(report: Any) -> Any:
    for found in COMPLAINT.finditer(report.longreprtext if report.failed else ""):
        if (name := found[1] or found[2]) in OPTIONAL and find_spec(name) is None:
            report.outcome, report.longrepr = "skipped", (report.fspath, 0, f"needs {name}")
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report() -> Generator[None, Any, Any]:
    return _excused((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport() -> Generator[None, Any, Any]:
    return _excused((yield))
