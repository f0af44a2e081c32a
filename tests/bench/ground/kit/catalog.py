"""Made-up content, drawn from a seed, that every site is filled with."""

import random
import re
import unicodedata
from dataclasses import dataclass
from datetime import date, timedelta

NOUNS = """lantern kettle compass anvil harpoon trellis sextant goblet easel flagon
pulley mandolin satchel thimble abacus chisel gazebo hammock ladle mallet obelisk
quiver samovar tankard ukulele whisk zither barometer cauldron dulcimer funnel
gimlet hourglass inkwell javelin kayak lectern metronome periscope sundial""".split()
ADJECTIVES = """Amber Brisk Crème Dapper Frosted Gilded Humble Ivory Jaunty Lofty Mellow
Nimble Opaque Placid Quaint Rustic Señorial Tawny Umber Velvet Wistful Zürich""".split()
MAKERS = "Harbor Meadow Summit Orchard Canyon Tundra Prairie Glacier Lagoon Savanna".split()
CATEGORIES = "Heirlooms Curiosities Provisions Instruments Furnishings Keepsakes".split()
AUTHORS = "okoro lindqvist tanaka moreau castillo haddad novak".split()
SENTENCES = [
    "It was finished by hand over several weeks and shows very little wear.",
    "The surface takes a polish well, although most owners prefer to leave it dull.",
    "Early examples were heavier, and their fittings tended to work loose in damp weather.",
    "A soft cloth is all that it needs; solvents will lift the finish.",
    "The pattern changed twice, first in the handle and later in the base.",
    "Collectors disagree about where the design began, since few records survive.",
    "It travels well when wrapped, and fits in an ordinary trunk with room to spare.",
    "Replacement parts are still made in small batches every winter.",
    "The maker's mark sits on the underside, close to the seam.",
    "In daily use it proves steadier than its slight build suggests.",
    "Two sizes were offered at first, but only the larger one found buyers.",
    "Keep it away from direct sun, which fades the colour within a season.",
]
ITEMS_PER_NOUN = 4


@dataclass(frozen=True)
class Item:
    number: int
    title: str
    slug: str
    noun: str  # a word of the title, shared by ITEMS_PER_NOUN items and in no other text
    category: str
    author: str
    day: date
    price: float
    summary: str
    paragraphs: tuple[str, ...]
    serial: str  # stands only in the last paragraph


def plain(text: str) -> str:
    """Fold case, accents and punctuation, so that a title equals its slug."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[^a-z0-9]+", " ", "".join(letters).lower()).strip()


def draw(seed: int) -> list[Item]:
    rng = random.Random(seed)
    names = [
        (f"{adjective} {rng.choice(MAKERS)} {noun.title()}", noun)
        for noun in rng.sample(NOUNS, 30)
        for adjective in rng.sample(ADJECTIVES, ITEMS_PER_NOUN)
    ]
    rng.shuffle(names)
    serials = rng.sample(range(10_000, 100_000), len(names))
    items = []
    for number, ((title, noun), digits) in enumerate(zip(names, serials, strict=True), start=1):
        serial = f"QX{digits}Z"
        prose = [" ".join(rng.sample(SENTENCES, rng.randint(3, 6))) for _ in range(rng.randint(3, 6))]
        items.append(
            Item(
                number=number,
                title=title,
                slug=plain(title).replace(" ", "-"),
                noun=noun,
                category=CATEGORIES[number % len(CATEGORIES)],
                author=rng.choice(AUTHORS),
                day=date(2024, 1, 1) + timedelta(days=number * 5 + rng.randrange(5)),
                price=rng.randrange(500, 250_000) / 100,
                summary=rng.choice(SENTENCES),
                paragraphs=(f"This {noun} is one of a short run.", *prose, f"Its serial is {serial}."),
                serial=serial,
            )
        )
    return items
