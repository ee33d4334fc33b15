import pytest

from ogrefield.classics.storage import load_brain, save_brain


@pytest.fixture
def assert_resumes(tmp_path):
    """A run that is stopped, saved and loaded must end in the same file as one that isn't."""

    def check(make_trainer, stop, end):
        whole, broken = tmp_path / "whole", tmp_path / "broken"
        save_brain(make_trainer(None).train(end), whole)
        save_brain(make_trainer(None).train(stop), broken)
        assert whole.read_bytes() != broken.read_bytes()
        save_brain(make_trainer(load_brain(broken)).train(end), broken)
        assert whole.read_bytes() == broken.read_bytes()

    return check
