"""Nothing here is fetched: addresses are only compared."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import speaking
from docinspect.engine.io.iiif.libraries import PAUSE, manifest_address, pause_after
from docinspect.engine.io.iiif.manifest import parse_manifest
from docinspect.engine.io.iiif.services import Service

CONTEXT = "http://iiif.io/api/image/{}/context.json"
LEVEL = "http://iiif.io/api/image/2/level{}.json"


def parsed(canvases, **description):
    root = {"@type": "sc:Manifest", "sequences": [{"canvases": canvases}], **description}
    return parse_manifest(json.dumps(root).encode())


def canvas(resource=None, **entries):
    return {"images": [{"resource": resource or {"@id": "a.jpg"}}], **entries}


def test_the_description_is_read_in_the_users_language_and_without_markup():
    titles = [{"@language": "eng", "@value": "Herbal"}, {"@language": "fre", "@value": "Herbier"}]
    with speaking("fr"):
        description = parsed(
            [canvas()],
            label="Res. 12",
            metadata=[
                {"label": "Digitalisierungsdatum", "value": "2011"},
                {"label": [{"@language": "de", "@value": "Jahr"}], "value": ["1521"]},
                {"label": "Title", "value": titles},
                {"label": "has_fulltext", "value": False},
            ],
            license=["CC0"],
            attribution="<a href='x'>Town &amp; Gown</a>\nLibrary",
        ).description
    assert (description.title, description.date, description.rights) == ("Herbier", "1521", "CC0")
    assert description.attribution == "Town & Gown Library"


def test_blank_and_repeated_labels_are_no_folios():
    labels = ["NP", " ", "-", "12r", *["Page"] * 4]
    found = parsed([canvas(label=label) for label in labels]).images
    assert [image.label for image in found] == ["", "", "", "12r", "", "", "", ""]


def test_choices_crops_gaps_and_composed_pages_keep_their_places():
    halves = [
        {"resource": {"@id": f"{name}.jpg"}, "on": f"c#xywh={x},0,50,80"}
        for name, x in (("left", 0), ("right", 50))
    ]
    manifest = parsed(
        [
            canvas({"@type": "oa:Choice", "default": "rdf:nil", "item": [{"@id": "light.jpg"}]}),
            {"label": "a lost leaf"},
            canvas({"@type": "oa:SpecificResource", "full": {"@id": "uncropped.jpg"}}),
            {"images": halves},
        ]
    )
    assert [(each.page, each.part, each.address, each.placement) for each in manifest.images] == [
        (1, 1, "light.jpg", None),
        (3, 1, "uncropped.jpg", None),
        (4, 1, "left.jpg", (0, 0, 50, 80)),
        (4, 2, "right.jpg", (50, 0, 50, 80)),
    ]


@pytest.mark.parametrize(
    ("said", "width", "request_"),
    [
        ({"@context": CONTEXT.format(1)}, None, "full/0/native"),
        ({"@type": "ImageService2"}, None, "full/0/default"),
        ({"type": "ImageService3"}, None, "max/0/default"),
        ({"type": "ImageService3"}, 5_000, "max/0/default"),
        ({"type": "ImageService3", "maxArea": 1_500_000}, None, "1000,/0/default"),
        ({"profile": [LEVEL.format(1), {"maxWidth": 1_500}]}, None, "1000,/0/default"),
        ({"profile": LEVEL.format(0)}, 700, "600,/0/default"),
        ({"type": "ImageService3", "profile": "level0"}, 700, "600,900/0/default"),
    ],
)
def test_each_version_and_level_is_asked_in_its_own_words(said, width, request_):
    sizes = [{"width": 200, "height": 300}, {"width": 600, "height": 900}]
    node = {"@id": "a%2Fb$1", "width": 2_000, "height": 3_000, "sizes": sizes, **said}
    assert Service.of(node).image_addresses(width)[0] == f"a%2Fb$1/full/{request_}.jpg"


KEYS = st.sampled_from(
    [
        "id",
        "@type",
        "label",
        "items",
        "images",
        "resource",
        "body",
        "service",
        "profile",
        "on",
        "width",
        "metadata",
        "value",
        "@value",
        "@language",
        "default",
        "full",
        "selector",
        "sizes",
        "license",
    ]
)
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["", "Choice", "level0", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, JSON, max_size=4))
def test_odd_json_gives_a_book_that_can_be_saved_or_a_message(odd):
    service = {"@id": "s", "@context": CONTEXT.format(2)} | odd
    with suppress(DocinspectError):
        manifest = parsed([odd, canvas(odd), canvas({"service": service})], **odd)
        assert all(each.model_dump_json() for each in (manifest.description, *manifest.images))


def test_a_viewers_address_stands_for_its_manifest():
    manifest = "https://gallica.bnf.fr/iiif/ark:/12148/bpt6k1/manifest.json"
    assert manifest_address(" https://gallica.bnf.fr/ark:/12148/bpt6k1/f7.item ") == manifest
    assert manifest_address(f"https://viewer.test/?manifest={manifest}&canvas=3") == manifest
    assert manifest_address(manifest) == manifest


def test_gallica_is_asked_for_under_five_large_images_a_minute():
    assert pause_after("https://gallica.bnf.fr/iiif/f1", 3_000) > 60 / 5
    assert pause_after("https://gallica.bnf.fr/iiif/f1", 1_000) == PAUSE
