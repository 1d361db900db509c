"""QR codes."""

import io

import segno


def qr_code(link: str) -> str:
    """As SVG."""
    picture = io.BytesIO()
    # `segno.make` would pick a Micro QR code for a short link, which phones do not read.
    segno.make_qr(link, error="m").save(picture, kind="svg", light="#fff", omitsize=True, xmldecl=False, nl=False)
    return picture.getvalue().decode()
