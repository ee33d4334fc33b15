from ogrefield.view.catalogue import bundled_entries, local_entries
from ogrefield.view.sources import difficulties

LEVEL = "title: Mine\nogres: {a: {}}"


def test_the_duel_comes_first_and_stands_for_its_difficulties():
    entries = bundled_entries()
    assert entries[0].path.stem == "duel"
    assert [path.stem for path in difficulties(entries[0].path).values()] == [
        "duel-easy",
        "duel",
        "duel-hard",
    ]
    assert not any(entry.path.stem == "duel-hard" or entry.broken for entry in entries)


def test_a_folder_offers_its_levels_runs_and_replays_and_nothing_else(tmp_path):
    files = {
        "mine.yaml": LEVEL,
        "mine-hard.yaml": LEVEL,
        "only-easy.yml": "ogres: {a: {}}",
        "broken.yaml": "ogres: [",
        "compose.yaml": "services: {}",
        "runs/mine-1/level.yaml": LEVEL,
        "runs/mine-1/brain.safetensors": "",
        "replays/final.replay": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert {(entry.kind, entry.title, entry.broken) for entry in local_entries(tmp_path)} == {
        ("file", "Mine", False),
        ("file", "only-easy", False),
        ("file", "broken.yaml", True),
        ("run", "mine-1", False),
        ("replay", "final", False),
    }
