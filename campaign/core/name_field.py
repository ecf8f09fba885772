import unicodedata
from typing import Any

from django import forms

LONGEST_NAME = 60


class NameField(forms.CharField):
    """One line, with its spacing tidied, so that names which look alike are alike."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **options)

    def to_python(self, value: Any) -> str:
        return " ".join(unicodedata.normalize("NFKC", super().to_python(value) or "").split())
