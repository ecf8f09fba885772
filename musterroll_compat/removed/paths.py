from django.urls import reverse


def path_of(name: str, slug: str, *args: object) -> str:
    return reverse(name, args=[slug, *args])


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)
