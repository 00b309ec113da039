"""Pictures. Label Studio takes no uploads for a form with texts, so a file travels inside its task."""

import base64
from pathlib import Path

from belie.annotation.items import Item
from belie.core.errors import InputError

# Every task must fill the form's picture. The form hides this one, a single clear pixel.
NO_PICTURE = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"

_TYPES = {".jpg": "jpeg", ".jpeg": "jpeg", ".png": "png", ".gif": "gif", ".webp": "webp"}
_LARGEST_MEGABYTES = 8


def picture_file(item: Item, folder: Path) -> Path | None:
    """None if there is no picture, or a web address for the annotator's browser to load."""
    if not item.picture or item.picture.lower().startswith(("http://", "https://")):
        return None
    path, place = folder / item.picture, f"The picture of pair {item.pair.id}, {item.picture[:200]!r},"
    try:
        size = path.stat().st_size
    except OSError as error:
        raise InputError(
            f"{place} cannot be read ({error.strerror}). Give its path from the corpus's folder."
        ) from error
    if path.suffix.lower() not in _TYPES or size > _LARGEST_MEGABYTES * 10**6:
        raise InputError(
            f"{place} must be JPEG, PNG, GIF or WebP, and {_LARGEST_MEGABYTES} MB at most. Convert it."
        )
    return path


def picture_address(item: Item, file: Path | None) -> str:
    if file is None:
        return item.picture or NO_PICTURE
    return f"data:image/{_TYPES[file.suffix.lower()]};base64,{base64.b64encode(file.read_bytes()).decode()}"
