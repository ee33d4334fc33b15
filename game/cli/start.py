"""`ogrefield` with no command: the title screen or, with no display, the showcase level's results."""

SHOWCASE = "3v1"
NO_WINDOW = (
    "There is no display to open a window on, so this ran headless.\n"
    f"For a picture of the game, which needs none: ogrefield watch {SHOWCASE} --screenshot ogrefield.png"
)


def open_game() -> None:
    from game.view.display import has_display

    if has_display():
        from game.view.launch import run_window

        run_window()
        return

    from game.cli.progress import say, trained
    from game.cli.results import Results
    from game.level import load_level

    level = load_level(SHOWCASE)
    Results(level, trained(level, seed=0)).show()
    say(f"\n{NO_WINDOW}")
