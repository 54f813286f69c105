"""Python's values as the YAML of an experiment."""

from __future__ import annotations

import json
import os
from typing import Any


def to_yaml(value: Any) -> str:
    return json.dumps(value, default=plain, ensure_ascii=False)


def plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    hint = '; put it in a file, and name it as "file.py:name"' if callable(value) else ""
    raise TypeError(f"{value!r} cannot be a setting{hint}")
