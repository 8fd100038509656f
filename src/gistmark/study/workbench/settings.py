"""The project's settings that every annotator sees."""

from typing import Any

from gistmark.store.project import Project

DEFAULTS: dict[str, Any] = {
    "guidelines": "",
    "aspects": [],
    "levels": [
        {"score": 1, "name": "Important", "quota": 15},
        {"score": 2, "name": "Very important", "quota": 10},
    ],
}


def shared_settings(project: Project) -> dict[str, Any]:
    stored = project.settings
    return {key: stored.get(key, default) for key, default in DEFAULTS.items()}
