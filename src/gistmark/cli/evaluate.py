"""`gistmark evaluate`."""


def evaluate() -> None:
    raise NotImplementedError
