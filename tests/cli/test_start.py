from ogrefield.cli.start import open_game


def test_with_no_display_it_trains_the_showcase_and_says_why(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ogrefield.view.display.has_display", lambda: False)
    open_game()
    printed = capsys.readouterr()
    assert "Three against one" in printed.out
    assert "match: Holds" in printed.out
    assert "no display" in printed.err
    assert "--screenshot" in printed.err
    assert not any(tmp_path.iterdir())
