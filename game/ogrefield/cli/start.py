"""`ogrefield` with no command: the title screen or, with no display, the showcase level's results."""

SHOWCASE = "3v1"
NO_WINDOW = (
    "There is no display to open a window on, so this ran headless.\n"
    f"For a picture of the game, which needs none: ogrefield watch {SHOWCASE} --screenshot ogrefield.png"
)


def open_game() -> None:
    from ogrefield.view.display import has_display

    if has_display():
        from ogrefield.view.launch import run_window

        run_window()
        return

    from ogrefield.cli.progress import say, trained
    from ogrefield.cli.results import Results
    from ogrefield.level import load_level

    level = load_level(SHOWCASE)
    Results(level, trained(level, seed=0)).show()
    say(f"\n{NO_WINDOW}")
