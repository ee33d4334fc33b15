import textwrap

import pytest

from ogrefield.sweeps.plan import plan_sweep


@pytest.fixture
def plan_of(tmp_path):
    def plan(text, **options):
        file = tmp_path / "study.yaml"
        file.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return plan_sweep(file, **options)

    return plan
