"""Paint the masks of Anki's image-occlusion cards, which makes each a hidden-label point."""

import math
from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from weakspot.decks.model import Deck, DeckCard, LeftOut, Mask
from weakspot.decks.pictures import LINK
from weakspot.home.places import Subject
from weakspot.material.figures.drawing import flattened, font_of, opened_picture
from weakspot.material.figures.model import Region
from weakspot.material.limits import LARGEST_UNPACKED_MIB, MIB, CannotRead
from weakspot.points.diagrams.covers import Cover, CoveredPicture, cells_for
from weakspot.trackers.model import RECALL, Point


def paint_masks(subject: Subject, deck: Deck, rows: Mapping[str, Point]) -> None:
    """`rows` are those that cards have already, by their keys. Such a card is not painted again."""

    @lru_cache(maxsize=1)  # the cards of a note mostly come together
    def picture(link: str, texts: tuple[Mask, ...]) -> Image.Image:
        try:
            image = flattened(opened_picture(BytesIO(deck.pictures[link])))
        except (KeyError, CannotRead):
            raise LeftOut("an image occlusion card whose picture can't be drawn") from None
        for text in texts:
            _write(image, text)
        return image

    def painted(card: DeckCard) -> DeckCard:
        if row := rows.get(card.key):
            return card._replace(cue=row.cue, answer=row.answer)
        link = "".join(found["target"] for found in LINK.finditer(card.answer))
        image = picture(link, tuple(mask for mask in card.masks if mask.text))
        covers = [_cover(mask, image.width / image.height) for mask in card.masks if not mask.text]
        covers = [cover for cover in covers if cover.box.cut_to(Region()).area]
        if not any(cover.is_asked for cover in covers):
            raise LeftOut("an image occlusion card whose mask is off its picture")
        cue, answer, files = cells_for(subject, CoveredPicture(image, covers))
        deck.pictures |= files
        if sum(map(len, deck.pictures.values())) > LARGEST_UNPACKED_MIB * MIB:
            raise CannotRead(
                f"its covered pictures come to over {LARGEST_UNPACKED_MIB} MiB; import it in parts"
            )
        return card._replace(cue=f"{card.cue}\n{cue}".lstrip(), answer=answer, status=(*card.status, RECALL))

    cards, deck.cards = deck.cards, []
    for card in cards:
        with deck.reading(card.place):
            deck.cards.append(painted(card) if card.masks else card)


def _cover(mask: Mask, aspect: float) -> Cover:
    """`aspect` is the picture's width over its height, which a turn depends on."""
    (left, top), cos, sin = mask.corner, math.cos(mask.turn * math.tau), math.sin(mask.turn * math.tau)
    spots = [(left + x * cos - y * sin / aspect, top + x * sin * aspect + y * cos) for x, y in mask.outline]
    across, down = zip(*spots, strict=True)
    box = Region(min(across), min(down), max(across), max(down)).cut_to(Region())
    if not box.area:
        return Cover(box)
    outline = [((x - box.left) / box.width, (y - box.top) / box.height) for x, y in spots]
    is_the_box = len(spots) == 4 and len(set(across)) == len(set(down)) == 2
    return Cover(box, is_asked=mask.is_asked, outline=() if is_the_box else outline, group=1)


def _write(image: Image.Image, mask: Mask) -> None:
    """Black on white, as Anki has it."""
    corner = mask.corner[0] * image.width, mask.corner[1] * image.height
    font = font_of(max(round(min(mask.outline[0][1], 1) * image.height), 1))
    pen = ImageDraw.Draw(layer := Image.new("RGBA", image.size))
    pen.rectangle(Region(*pen.multiline_textbbox(corner, mask.text, font)).grown(3), "white")
    pen.multiline_text(corner, mask.text, "black", font)
    layer = layer.rotate(-360 * mask.turn, Image.Resampling.BILINEAR, center=corner)
    image.paste(layer, mask=layer)
