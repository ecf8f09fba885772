from django import forms

from warbands.models.rosters import LONGEST_NOTES


class NotesField(forms.CharField):
    def to_python(self, value: object) -> str:
        """A browser counts a line break as one letter, and sends it as two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NotesForm(forms.Form):
    notes = NotesField(
        max_length=LONGEST_NOTES,
        required=False,
        widget=forms.Textarea({"rows": 7}),
        help_text=f"Up to {LONGEST_NOTES} letters. Whoever can read the roster can read them.",
    )
