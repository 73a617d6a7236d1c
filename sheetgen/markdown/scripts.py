"""What a text needs when it is written in another script than the Latin."""

_RIGHT_TO_LEFT = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")


def is_right_to_left(language: str) -> bool:
    """Say whether a language, given by a code such as ar-EG, is written from right to left."""
    return language.partition("-")[0].lower() in _RIGHT_TO_LEFT
