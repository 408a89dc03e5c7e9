"""What the models' cards have in common."""

Source = dict[str, str]


def source(name: str, by: str, licence: str) -> Source:
    return {"name": name, "by": by, "licence": licence}
