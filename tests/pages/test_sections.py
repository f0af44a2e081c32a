import pytest

from webmorph.projections.page.text.sections import sections_with

MANUAL = """Welcome.

## Cooking

Stir well.

### Ovens

Heat it to 200 °C. See [the café](https://shop.example/kettles).

```sh
# warm it up

bake --slow
```

## Cleaning

Rinse the kettle."""
FILLER = "Nothing of note happens here, and it takes a good many words to say so."


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("KETTLE", "## Cleaning\n\nRinse the kettle."),
        ("cleaning rinse", "## Cleaning\n\nRinse the kettle."),
        ("welcome", "Welcome."),
        ("cooking", MANUAL[MANUAL.index("## Cooking") : MANUAL.index("\n\n## Cleaning")]),
        ("cafe", "## Cooking\n\n" + MANUAL[MANUAL.index("### Ovens") : MANUAL.index("\n\n## Cleaning")]),
        ("stir kettle", ""),
        (".*", ""),
    ],
)
def test_a_section_matches_by_all_the_words_and_comes_under_its_headings(words, found):
    assert sections_with(MANUAL, words) == (found, ["Cooking", "Ovens", "Cleaning"])


def test_of_a_long_section_only_the_paragraphs_and_rows_that_match_are_given():
    table = "\n".join(["| Dish | Minutes |", "| --- | --- |", *(f"| Dish {n}. | {n} |" for n in range(200))])
    text = "\n\n".join(["Times\n=====", *[FILLER] * 30, "For plums, run:", "```\nstew\n```", FILLER, table])

    assert sections_with(text, "plums").text == "# Times\n\n[…]\n\nFor plums, run:\n\n```\nstew\n```\n\n[…]"
    assert sections_with(text, "177.").text.endswith("| Dish | Minutes |\n| --- | --- |\n[…]\n| Dish 177. | 177 |\n[…]")


def test_the_posts_of_a_thread_are_sections():
    thread = "\n\n---\n\n".join(["Ann\n\nUse plums.", "Bo\n\nUse leeks.", "Cy\n\nPlums again."])

    assert sections_with(thread, "plums").text == "Ann\n\nUse plums.\n\n---\n\nCy\n\nPlums again."
