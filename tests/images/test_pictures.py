from contextlib import suppress
from random import Random

import pytest

from tests.support.origins import picture, svg
from yolonews.core.pictures import type_of
from yolonews.core.pictures.decoder import FORMATS
from yolonews.core.text.validation import Unacceptable

XLINK = 'xmlns:xlink="http://www.w3.org/1999/xlink"'
ACTIVE = [
    svg("<script>run()</script>"),
    svg('<g><h:script xmlns:h="http://www.w3.org/1999/xhtml"/></g>'),
    svg(attributes='onload="run()"'),
    svg('<a xlink:href=" java&#9;Script:run()"><rect/></a>', XLINK),
    svg('<a><set attributeName="href" to="javascript:run()"/></a>'),
    svg('<foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>'),
    b'<!DOCTYPE svg [<!ENTITY e "<script/>">]>' + svg("&e;"),
    svg("<script/>").decode().encode("utf-16"),
]
NOT_IMAGES = [
    b"",
    b"<html><body>Not found</body></html>",
    b"<svg/>",
    svg()[:-1],
    b'<?xml version="1.0" encoding="unheard-of"?>' + svg(),
    picture(format="BMP"),
]


def refusal(content):
    with pytest.raises(Unacceptable) as refused:
        type_of(content)
    return str(refused.value)


def test_the_type_is_read_from_the_bytes():
    contents = [*(picture(format=name) for name in FORMATS), svg('<rect width="1"/>')]

    assert [type_of(content) for content in contents] == [
        f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif", "svg+xml")
    ]


def test_an_svg_that_could_run_script_is_refused():
    assert set(map(refusal, ACTIVE)) == {"It is an SVG that holds script, a form or another page."}


def test_what_is_no_image_is_refused():
    assert set(map(refusal, NOT_IMAGES)) == {"It is not a PNG, JPEG, GIF, WebP, AVIF or SVG image."}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("side", [8001, 10_000, 65_000])
def test_too_many_pixels_are_refused_however_few_the_bytes(side):
    gif = picture(format="GIF")
    content = gif[:6] + side.to_bytes(2, "little") * 2 + gif[10:]

    assert refusal(content) == "It has more than 64 megapixels."


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_file_is_taken_or_refused_but_raises_nothing_else(name):
    sound, random, types = picture(format=name), Random(name), set()

    for position in range(0, min(len(sound), 300), 23):
        with suppress(Unacceptable):
            types.add(type_of(sound[:position] + random.randbytes(1) + sound[position + 1 :]))

    assert types == {f"image/{name.lower()}"}


def test_a_diagram_with_html_labels_is_an_image():
    label = '<foreignObject><div xmlns="http://www.w3.org/1999/xhtml">Pump</div></foreignObject>'
    doctype = b'<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">'
    from_drawio = svg(f"<switch>{label}<text>Pump</text></switch>", 'content="&lt;mxfile/&gt;"')

    assert type_of(doctype + from_drawio) == "image/svg+xml"
