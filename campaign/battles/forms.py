from django import forms

LONGEST_STORY = 5000


class DisputeForm(forms.Form):
    why = forms.CharField(label="What is wrong with it?", max_length=300, required=False)


class VoidForm(forms.Form):
    reason = forms.CharField(label="Reason, for the log", max_length=300, required=False)


class StoryForm(forms.Form):
    story = forms.CharField(
        label="What happened?",
        max_length=LONGEST_STORY,
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text="Both sides can add to it. It appears on the battle's page and in the chronicle.",
    )
