from django import forms
from django.contrib.auth.password_validation import validate_password

from campaign.core.name_field import NameField

LONGEST_PASSWORD = 200


def password_field(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=LONGEST_PASSWORD,
        help_text=help_text,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
    )


def new_password_field(label: str) -> forms.CharField:
    field = password_field(label, "new-password", "At least 8 characters.")
    field.validators.append(validate_password)
    return field


class SignInForm(forms.Form):
    username = NameField(
        label="Your name", widget=forms.TextInput({"autocomplete": "username", "autofocus": True})
    )
    password = password_field("Password", "current-password")


class SignUpForm(SignInForm):
    password = new_password_field("Choose a password")


class PasswordForm(forms.Form):
    old_password = password_field("Present password", "current-password")
    new_password = new_password_field("New password")
