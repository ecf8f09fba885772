import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def qr(link: str, label: str) -> SafeString:
    # Dark on white by night too, because not every camera reads an inverted code.
    drawing = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None)
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(drawing)
    )
