"""Scores as text. They may be fractions, or below zero."""


def score_text(score: float, signed: bool = False) -> str:
    """A whole number has no point, and only what would otherwise read as nothing has two places."""
    places = 0 if abs(score) >= 1000 else 2 if abs(score) < 0.1 else 1
    text = f"{score:{'+' * signed}z,.{places}f}"
    return text.rstrip("0").removesuffix(".") if places else text
